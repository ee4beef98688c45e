package dev.recallcheck.internal.run;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.UserThreads;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** The calls that are made before a search. What keeps them from working is an error of set-up. */
record TrialRun(Setup setup, Execution execution) implements AutoCloseable {
  private static final long POLL_MILLIS = 50;

  /** Opens the layer on clean servers. */
  static TrialRun open(Setup setup) {
    TrialRun trial = new TrialRun(setup, Execution.watched(setup, new Scenario(List.of())));
    try {
      trial.execution.runSteps();
      Run run = trial.execution.result();
      if (run.openFailure() != null) {
        trial.requireSound();
        throw new SetupException(
            "the layer could not be opened: " + Show.visible(run.openFailure()) + run.log());
      }
      return trial;
    } catch (RuntimeException e) {
      trial.close();
      throw e;
    }
  }

  Instance instance() {
    return execution.instances().iterator().next();
  }

  Contract contract(BiFunction<Memory, String, Contract> contracts) {
    Layer layer = instance().layer();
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

  /** Makes more calls, and gives all that has happened so far. */
  Run call(List<Operation> operations) {
    execution.runAlso(
        IntStream.range(0, operations.size())
            .mapToObj(i -> new Step.Invoke(i, 0, operations.get(i)))
            .toList());
    Run run = execution.result();
    if (!run.history().calls().stream().allMatch(Call::ok)) {
      requireSound();
    }
    if (run.lapse() != null) {
      throw new SetupException(Show.visible(run.lapse()) + run.log());
    }
    List<LiveServer> borrowed = setup.servers().stream().filter(server -> !server.owned()).toList();
    Optional<String> trouble = instance().trouble(borrowed);
    if (trouble.isPresent() && thrown(run).isPresent()) {
      throw new SetupException(
          "the layer cannot work on this server: " + Show.visible(trouble.get()));
    }
    return run;
  }

  private void requireSound() {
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
  static boolean eventually(Duration lag, BooleanSupplier shows) {
    long most = Math.min(lag.toMillis(), Timing.LONGEST_WAIT.toMillis());
    for (long waited = 0; !shows.getAsBoolean(); waited += POLL_MILLIS) {
      if (waited >= most) {
        return false;
      }
      UserThreads.sleep(POLL_MILLIS);
    }
    return true;
  }

  @Override
  public void close() {
    execution.close();
  }
}
