package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Profile;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One fixed run that learns what a layer offers, and how it spells ids and keys in its requests.
 */
final class Probe {
  private static final String USER = "probeuser";
  private static final String SECOND = "probesecond";
  private static final Pattern BETWEEN =
      Pattern.compile(USER + "(\\S{1,24}?)" + SECOND + "|" + SECOND + "(\\S{1,24}?)" + USER);

  private Probe() {}

  record Result(
      LayerUnderTest underTest, Contract contract, Profile profile, Layer.Traits traits) {}

  static Result run(Setup blind, BiFunction<Memory, String, Contract> contracts) {
    Setup setup = blind.withLayer(Separation.require(blind, contracts));
    try (TrialRun trial = TrialRun.open(setup)) {
      Layer layer = trial.instance().layer();
      Profile declared = layer.profile();
      Contract contract = trial.contract(contracts);
      List<Operation> operations = operations(contract.memory(), declared);
      Run run = trial.call(operations);
      List<LiveServer> unheard = TrialRun.unheard(setup, List.of(run));
      if (setup.server().type().several() && !unheard.isEmpty()) {
        throw TrialRun.unreached(setup, unheard, trial.instance(), run);
      }
      for (LiveServer server : setup.servers()) {
        if (!setup.seenRequests().wrote(server)) {
          server.wire().sawNoWrite();
        }
      }
      setup.seenRequests().noteProbe(run);
      Map<OperationType, Integer> counts = new HashMap<>();
      run.requests().forEach(r -> counts.merge(operations.get(r.step()).type(), 1, Integer::sum));

      Profile.Overflow overflow =
          contract.forgets() ? Overflows.find(trial, contract, declared) : null;
      setup.seenRequests().noteProvider(trial.execution().result());
      Profile profile =
          new Profile(
              declared.operations(),
              declared.features(),
              separators(run),
              OwnWords.in(run),
              counts,
              overflow);
      return new Result(setup.underTest(), contract, profile, layer.traits());
    }
  }

  private static List<String> separators(Run run) {
    return run.sentToServers()
        .flatMap(sent -> sent.values().stream())
        .flatMap(value -> BETWEEN.matcher(value).results())
        .map(match -> match.group(match.group(1) != null ? 1 : 2))
        .filter(text -> !text.contains(run.namespace()) && !text.contains("probe"))
        // Two fields of a JSON document are no key.
        .filter(text -> !text.contains("\":"))
        .distinct()
        .sorted()
        .toList();
  }

  /** Items are written, changed and read. The plainest writes, which remove them, come last. */
  private static List<Operation> operations(Memory memory, Profile profile) {
    Caller caller =
        memory.caller(profile.features(), USER, memory.identifiesItems() ? "s1" : SECOND, "a1");
    Operation first = memory.write(caller, SECOND, Token.number(1), Map.of());
    AtomicInteger tokens = new AtomicInteger(1);
    Supplier<Example> example =
        () ->
            Example.of(
                caller, SECOND, Token.number(1), () -> Token.number(tokens.incrementAndGet()));
    Comparator<OperationType> order =
        Comparator.comparing(
                (OperationType type) -> !type.has(Trait.ADDS) && !type.has(Trait.EDITS))
            .thenComparing(OperationType::writes)
            .thenComparing(type -> type.has(Trait.CLEARS))
            .thenComparing(OperationType.ORDER.reversed());
    Stream<Operation> others =
        profile.operations().stream()
            .filter(type -> type != first.type())
            .sorted(order)
            .map(type -> withOneItem(type.example(example.get())));
    return Stream.concat(Stream.of(first), others).toList();
  }

  /** Faults are aimed by the requests that are counted here, and a layer may make one per item. */
  private static Operation withOneItem(Operation write) {
    if (write.records().size() > 1) {
      return write.with(Argument.RECORDS, write.records().subList(0, 1));
    }
    return write.messages().isEmpty() ? write : write.withMessages(write.messages().subList(0, 1));
  }
}
