package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One fixed run that learns what a layer offers, and how it spells ids and keys in its requests.
 */
final class Probe {
  private static final String USER = "probeuser";
  private static final String SECOND = "probesecond";
  private static final Pattern BETWEEN =
      Pattern.compile(USER + "(\\S{1,24}?)" + SECOND + "|" + SECOND + "(\\S{1,24}?)" + USER);
  private static final Pattern JSON_KEY =
      Pattern.compile("\"([A-Za-z_][\\w:.-]{0,31})\\\\?\"\\s*:");

  private Probe() {}

  record Result(Subject subject, Contract contract, Profile profile, Layer.Traits traits) {}

  static Result run(Setup blind, Function<Memory, Contract> contracts) {
    Setup setup = blind.withSubject(Separation.require(blind, contracts));
    try (Execution execution = opened(setup)) {
      Instance instance = execution.instances().iterator().next();
      Profile declared = instance.layer().profile();
      Contract contract = contract(declared, contracts);
      List<Operation> operations = operations(contract.memory(), declared);
      Run run = call(setup, execution, operations);
      setup.footprint().noteProbe(run);
      Map<OperationType, Integer> counts = new HashMap<>();
      run.requests().forEach(r -> counts.merge(operations.get(r.step()).type(), 1, Integer::sum));
      Profile profile =
          new Profile(
              declared.operations(),
              declared.features(),
              found(BETWEEN, run),
              found(JSON_KEY, run),
              counts);
      return new Result(setup.subject(), contract, profile, instance.layer().traits());
    }
  }

  static Contract contract(Profile declared, Function<Memory, Contract> contracts) {
    Memory memory = declared.operations().iterator().next().memory();
    Contract contract = contracts.apply(memory);
    if (contract.memory() != memory) {
      throw new SetupException(
          "the contract is for "
              + contract.memory().name()
              + " memory, and the layer is of the other kind");
    }
    return contract;
  }

  static Execution opened(Setup setup) {
    Execution execution = Execution.watched(setup, new Scenario(List.of()));
    try {
      execution.runSteps();
      Run run = execution.result();
      if (run.openFailure() != null) {
        throw new SetupException(
            "the layer could not be opened: " + Show.visible(run.openFailure()) + run.log());
      }
      return execution;
    } catch (RuntimeException e) {
      execution.close();
      throw e;
    }
  }

  static Run call(Setup setup, Execution execution, List<Operation> operations) {
    execution.runAlso(
        IntStream.range(0, operations.size())
            .mapToObj(i -> new Step.Invoke(i, 0, operations.get(i)))
            .toList());
    Run run = execution.result();
    if (run.lapse() != null) {
      throw new SetupException(Show.visible(run.lapse()) + run.log());
    }
    boolean threw =
        run.history().calls().stream().anyMatch(call -> call.outcome() instanceof Outcome.Threw);
    for (Instance instance : execution.instances()) {
      if (threw && instance.trouble() != null && !setup.server().owned()) {
        throw new SetupException(
            "the layer cannot work on this server: " + Show.visible(instance.trouble()));
      }
    }
    return run;
  }

  static SetupException unreached(Setup setup, Instance instance, Run run) {
    String cause =
        Stream.concat(
                Stream.ofNullable(instance.trouble()),
                run.history().calls().stream()
                    .map(
                        call ->
                            call.outcome() instanceof Outcome.Threw threw ? threw.message() : null)
                    .filter(Objects::nonNull))
            .findFirst()
            .map(message -> " (" + Show.visible(message) + ")")
            .orElse("");
    return new SetupException(
        (instance.served() == 0 ? "no request" : "no read or write")
            + " of the layer reached "
            + setup.server().type()
            + cause
            + ". It must connect to the host and port in its context"
            + run.log());
  }

  private static List<String> found(Pattern pattern, Run run) {
    return run.requests().stream()
        .flatMap(request -> request.exchange().values().stream())
        .flatMap(value -> pattern.matcher(value).results())
        .map(match -> match.group(match.group(1) != null ? 1 : 2))
        .filter(text -> !text.contains(run.namespace()) && !text.contains("probe"))
        .distinct()
        .sorted()
        .toList();
  }

  /** One item is written and read, and then the plainest writes, which remove it, come last. */
  private static List<Operation> operations(Memory memory, Profile profile) {
    Caller caller =
        memory.caller(profile.features(), USER, memory.identifiesItems() ? "s1" : SECOND, "a1");
    Operation first = memory.write(caller, SECOND, Token.number(1), Map.of());
    AtomicInteger tokens = new AtomicInteger(1);
    Example example =
        new Example(caller, SECOND, Token.number(1), () -> Token.number(tokens.incrementAndGet()));
    Stream<Operation> others =
        profile.operations().stream()
            .filter(type -> type != first.type())
            .sorted(
                Comparator.comparing(OperationType::writes)
                    .thenComparing(type -> type.has(Trait.CLEARS))
                    .thenComparing(OperationType.ORDER.reversed()))
            .map(type -> type.example(example));
    return Stream.concat(Stream.of(first), others).toList();
  }
}
