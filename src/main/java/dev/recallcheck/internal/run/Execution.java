package dev.recallcheck.internal.run;

import dev.recallcheck.internal.FullHeap;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.run.schedule.Event;
import dev.recallcheck.internal.run.schedule.Move;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.History;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One scenario on clean servers. It stays open, so that its caller can wait and read again. */
public final class Execution implements AutoCloseable {
  private static final long SLOW_PARK_MILLIS = 700;

  private final Setup setup;
  private final RunClock time;

  private final Runner runner;
  private final Clients clients;
  private final List<History.Outage> outages = new ArrayList<>();
  private final Map<Integer, List<Move>> moves = new TreeMap<>();
  private final Collection<Integer> clientNumbers;
  private Scenario scenario;
  private @Nullable OpenFailed openFailure;

  private Execution(Setup setup, Scenario scenario, boolean watched) {
    this.setup = setup;
    this.scenario = scenario;
    this.clientNumbers = scenario.clients();
    setup.closer().await();
    setup.server().prepare();
    for (Step step : scenario.steps()) {
      if (step instanceof Step.Disrupt disrupt && disrupt.fault().stopsServer()) {
        setup.server().stoppable(disrupt.server()).forEach(LiveServer::expectRestart);
      }
    }
    this.time = new RunClock(setup.timing(), setup.server());
    this.runner = new Runner(setup, time);
    this.clients = new Clients(setup, time, runner, scenario, watched);
  }

  /** Prepares the server; nothing has run yet. */
  public static Execution of(Setup setup, Scenario scenario) {
    return new Execution(setup, scenario, false);
  }

  /** The same, through the gate even if that has nothing to do but record the requests. */
  public static Execution watched(Setup setup, Scenario scenario) {
    return new Execution(setup, scenario, true);
  }

  /** Runs the scenario's steps, without the closing reads. */
  public void runSteps() {
    runAlso(scenario.steps());
  }

  /**
   * Runs more calls and clock moves. Calls without a fault that follow each other make one phase.
   */
  public void runAlso(List<? extends Step> steps) {
    try {
      openAll();
      for (int i = 0; i < steps.size() && !broken(); ) {
        List<Step.Invoke> plain =
            steps.subList(i, steps.size()).stream()
                .takeWhile(step -> step instanceof Step.Invoke invoke && invoke.strike() == null)
                .map(Step.Invoke.class::cast)
                .toList();
        if (plain.isEmpty()) {
          runStep(i, steps.get(i));
        } else {
          runner.runInTurn(plain, clients);
        }
        i += Math.max(1, plain.size());
      }
    } catch (OpenFailed e) {
      FullHeap.behind(e).ifPresent(runner.recorder::spoil);
      openFailure = e;
    }
  }

  /**
   * The calls that have yet to show that the layer recovers: for each open instance and type of
   * call, the last one if it failed. None unless the contract has a {@code recovery}.
   */
  public List<Step.Invoke> unrecovered() {
    if (setup.contract().recovery().isZero()) {
      return List.of();
    }
    Map<List<?>, Call> last = new LinkedHashMap<>();
    for (Call call : runner.recorder.recording().calls()) {
      last.put(List.of(call.instance(), call.type()), call);
    }
    return last.values().stream()
        .filter(call -> call.outcome() instanceof Outcome.Unknown)
        .filter(call -> clients.open().contains(clients.serving(call)))
        .map(call -> new Step.Invoke(Call.CLOSING, call.client(), call.operation()))
        .toList();
  }

  /** Moves the clock, if the layer follows it. */
  public void advance(Duration by) {
    if (setup.timing() == Timing.CLOCK) {
      time.advance(by);
    }
  }

  /** Whether the run has ended early, on a call that hung or a layer that would not open. */
  public boolean broken() {
    return runner.scheduler.gaveUp() || openFailure != null;
  }

  Collection<Instance> instances() {
    return clients.open();
  }

  /** Every client is open from the start, so that dropping a step changes nothing for the rest. */
  private void openAll() throws OpenFailed {
    if (!broken()) {
      for (int client : clientNumbers) {
        clients.of(client);
      }
    }
  }

  private void runStep(int index, Step step) throws OpenFailed {
    if (step instanceof Step.Invoke invoke) {
      runner.runInTurn(List.of(invoke), clients);
    } else if (step instanceof Step.Advance advance) {
      time.advance(advance.by());
    } else if (step instanceof Step.Disrupt disrupt) {
      disrupt(disrupt);
      openAll();
      runner.report(new Event.Disrupted());
    } else if (step instanceof Step.Race race) {
      runner.runRace(race, clients);
      if (race.mode() != Step.Mode.FREE) {
        moves.put(index, runner.scheduler.moves());
        List<Integer> followed = runner.scheduler.moves().stream().map(Move::chosen).toList();
        Step asRun = new Step.Race(Step.Mode.GATED, race.invokes(), followed);
        scenario = scenario.with(index, List.of(asRun));
      }
    }
    openAll();
  }

  private void disrupt(Step.Disrupt disrupt) {
    runner.recorder.fire(disrupt.fault());
    switch (disrupt.fault()) {
      case RESTART -> outage(disrupt, LiveServer::restart);
      case KILL -> outage(disrupt, LiveServer::kill);
      case UPGRADE_EMBEDDER -> clients.upgradeEmbedder();
      case UPGRADE_LAYER -> clients.upgradeLayer(disrupt.client());
      default -> {
        clients.closeAll();
        if (!setup.gated()) {
          // The store lives in the layer, and so has been restarted with it.
          outages.add(new History.Outage(Fault.RESTART, time.now()));
        }
      }
    }
  }

  /** The contract speaks of the memory as a whole, so an outage of any server is one of it. */
  private void outage(Step.Disrupt disrupt, Consumer<LiveServer> stopAndStart) {
    for (LiveServer server : setup.server().stoppable(disrupt.server())) {
      clients.cutConnections(server);
      stopAndStart.accept(server);
      // A client that reconnects by itself may have reached the old server in between.
      clients.cutConnections(server);
    }
    outages.add(new History.Outage(disrupt.fault(), time.now()));
  }

  /** All that has happened so far. */
  public Run result() {
    setup.resources().provider().requireSound();
    setup.server().requireAlone();
    RunRecorder.Recording recording = runner.recorder.recording();
    List<Call> failed = recording.calls().stream().filter(Call::threwOrHung).toList();
    return new Run(
        scenario,
        new History(recording.calls(), outages, setup.timing() == Timing.CLOCK),
        recording.requests(),
        new TreeMap<>(moves),
        recording.fired(),
        clients.namespace,
        openFailure == null ? null : openFailure.getMessage(),
        !failed.isEmpty()
            ? clients.serving(failed.get(0)).log()
            : openFailure == null ? "" : openFailure.log,
        lapse(failed),
        setup.server().metLeftovers() || runner.scheduler.skippedInVain(),
        runner.scheduler.disturbed(),
        runner.scheduler.longestParkMillis() > SLOW_PARK_MILLIS);
  }

  private @Nullable String lapse(List<Call> failed) {
    for (Call call : failed) {
      Instance instance = clients.serving(call);
      String name = call.type().spelling();
      if (call.outcome() instanceof Outcome.Threw threw && instance.broken) {
        return name + " failed " + threw.message();
      }
      if (call.outcome() instanceof Outcome.Hung && instance.layer().traits().child()) {
        return name + " hung: the child gave no answer in " + Show.duration(setup.hangLimit());
      }
    }
    return openFailure != null && openFailure.getCause() instanceof Layer.Broken
        ? "open failed (" + openFailure.getMessage() + ")"
        : null;
  }

  /** Only begins to close it. The next run waits for the end, as must whoever ends the setup. */
  @Override
  public void close() {
    boolean inGoodOrder = !runner.scheduler.gaveUp();
    Stream<Runnable> closings = clients.open().stream().map(each -> () -> each.close(inGoodOrder));
    setup.closer().begin(closings, () -> setup.resources().removeDir(clients.namespace));
  }
}
