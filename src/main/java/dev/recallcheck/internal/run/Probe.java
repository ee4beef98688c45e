package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.gate.FramedWire;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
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
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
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

  private static final long POLL_MILLIS = 50;

  private Probe() {}

  record Result(
      LayerUnderTest underTest, Contract contract, Profile profile, Layer.Traits traits) {}

  static Result run(Setup blind, BiFunction<Memory, String, Contract> contracts) {
    Setup setup = blind.withLayer(Separation.require(blind, contracts));
    try (Execution execution = opened(setup)) {
      Instance instance = execution.instances().iterator().next();
      Layer layer = instance.layer();
      Profile declared = layer.profile();
      Contract contract = contract(layer, contracts);
      List<Operation> operations = operations(contract.memory(), declared);
      Run run = call(setup, execution, operations);
      List<LiveServer> unheard = unheard(setup, List.of(run));
      if (setup.server().type().several() && !unheard.isEmpty()) {
        throw unreached(setup, unheard, instance, run);
      }
      for (LiveServer server : setup.servers()) {
        if (server.wire() instanceof FramedWire own && !setup.seenRequests().wrote(server)) {
          throw new SetupException(
              own
                  + " took none of the layer's requests for a write, and let these straight through: "
                  + Show.visible(own.letThrough().toString()));
        }
      }
      setup.seenRequests().noteProbe(run);
      Map<OperationType, Integer> counts = new HashMap<>();
      run.requests().forEach(r -> counts.merge(operations.get(r.step()).type(), 1, Integer::sum));

      Profile.Overflow overflow =
          contract.forgets() ? Overflows.find(setup, execution, contract, declared) : null;
      setup.seenRequests().noteProvider(execution.result());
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

  static Contract contract(Layer layer, BiFunction<Memory, String, Contract> contracts) {
    Profile declared = layer.profile();
    Memory memory = declared.operations().iterator().next().memory();
    Contract contract = contracts.apply(memory, layer.contract());
    if (contract.memory() != memory) {
      throw new SetupException(
          "the contract is for %s memory, and the layer is %s memory"
              .formatted(contract.memory().name(), memory.name()));
    }
    contract.additions().requireFit(contract, declared.operations(), declared.features());
    return contract;
  }

  /** An execution without steps, in which the layer has been opened. */
  static Execution opened(Setup setup) {
    Execution execution = Execution.watched(setup, new Scenario(List.of()));
    try {
      execution.runSteps();
      Run run = execution.result();
      if (run.openFailure() != null) {
        requireSound(setup);
        throw new SetupException(
            "the layer could not be opened: " + Show.visible(run.openFailure()) + run.log());
      }
      return execution;
    } catch (RuntimeException e) {
      execution.close();
      throw e;
    }
  }

  /** Makes more calls, and gives all that has happened so far. */
  static Run call(Setup setup, Execution execution, List<Operation> operations) {
    execution.runAlso(
        IntStream.range(0, operations.size())
            .mapToObj(i -> new Step.Invoke(i, 0, operations.get(i)))
            .toList());
    Run run = execution.result();
    if (!run.history().calls().stream().allMatch(Call::ok)) {
      requireSound(setup);
    }
    if (run.lapse() != null) {
      throw new SetupException(Show.visible(run.lapse()) + run.log());
    }
    List<LiveServer> borrowed = setup.servers().stream().filter(server -> !server.owned()).toList();
    for (Instance instance : execution.instances()) {
      Optional<String> trouble = instance.trouble(borrowed);
      if (trouble.isPresent() && thrown(run).isPresent()) {
        throw new SetupException(
            "the layer cannot work on this server: " + Show.visible(trouble.get()));
      }
    }
    return run;
  }

  private static void requireSound(Setup setup) {
    setup.servers().stream().filter(LiveServer::owned).forEach(LiveServer::requireSound);
  }

  /** The servers behind the gate that got no request from a call of these runs, and no write. */
  static List<LiveServer> unheard(Setup setup, List<Run> runs) {
    Set<String> heard = new HashSet<>();
    runs.forEach(run -> run.sentToServers().forEach(sent -> heard.add(sent.server())));
    return setup.servers().stream()
        .filter(server -> server.type().gated() && !setup.seenRequests().wrote(server))
        .filter(server -> !heard.contains(setup.server().label(server)))
        .toList();
  }

  static SetupException unreached(
      Setup setup, List<LiveServer> servers, Instance instance, Run run) {
    Optional<String> cause = instance.trouble(servers).or(() -> thrown(run));
    boolean served = servers.stream().anyMatch(server -> instance.served(server) > 0);
    return new SetupException(
        "%s of the layer reached %s%s. It must connect to the host and port in its context%s%s"
            .formatted(
                served ? "no read or write" : "no request",
                ServerTypes.choice(
                    servers.stream().map(server -> server.type().toString()).toList()),
                cause.map(message -> " (" + Show.visible(message) + ")").orElse(""),
                setup.server().type().several()
                    ? ", which has them for each server by its name"
                    : "",
                run.log()));
  }

  /** What the first call that threw said. */
  private static Optional<String> thrown(Run run) {
    for (Call call : run.history().calls()) {
      if (call.outcome() instanceof Outcome.Threw threw) {
        return Optional.of(threw.message());
      }
    }
    return Optional.empty();
  }

  /** Repeats a read until it shows a write, for as long as the write may lag and can be awaited. */
  static boolean eventually(Execution execution, Duration lag, BooleanSupplier shows) {
    long most = Math.min(lag.toMillis(), Timing.LONGEST_WAIT.toMillis());
    for (long waited = 0; !shows.getAsBoolean(); waited += POLL_MILLIS) {
      if (waited >= most) {
        return false;
      }
      execution.sleep(POLL_MILLIS);
    }
    return true;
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
