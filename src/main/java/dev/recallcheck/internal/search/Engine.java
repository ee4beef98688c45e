package dev.recallcheck.internal.search;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.Servers;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.run.Subject;
import dev.recallcheck.internal.run.Supplies;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A layer on a running server. Both fronts, JUnit and the command line, work through it. */
public record Engine(Setup setup, ServerSpec spec, Consumer<String> announce)
    implements AutoCloseable {

  /**
   * Starts the server, and probes the layer.
   *
   * @param contract null for the default one for the layer's kind of memory
   */
  public static Engine start(
      Subject subject, ServerSpec spec, @Nullable Contract contract, Consumer<String> announce) {
    LiveServer server = Servers.start(spec, announce);
    Supplies supplies = new Supplies();
    try {
      Setup setup =
          Setup.of(
              subject, server, supplies, contract != null ? any -> contract : Contracts::defaults);
      if (setup.traits().roundsIntegers()
          && setup.contract().fields().numbers() == Contract.Numbers.EXACT) {
        setup = setup.withContract(Contracts.with(setup.contract(), "numbers: double"));
      }
      return new Engine(setup, spec, announce);
    } catch (RuntimeException | Error e) {
      close(subject, server, supplies);
      throw e;
    }
  }

  /** The same layer on another server. */
  Engine sibling() {
    if (spec.url() != null && spec.type().emptied()) {
      throw new SetupException(
          "each worker needs a server of its own, and a URL names one. Use shards, with a database each");
    }
    return start(setup.subject(), spec, setup.contract(), announce);
  }

  public Terms terms(Set<Fault> chosen) {
    return new Trials(setup).terms(chosen);
  }

  /** A {@link Search} that replays no saved report, and that nobody follows. */
  public Summary check(Settings settings) {
    return new Search(this, settings, Map.of(), null).run(interrupted -> {});
  }

  /** Runs a saved report {@code least} times, and up to {@code most} while no run fails. */
  public Replay replay(Report report, int least, int most) {
    return new ReportReplay(setup, report, any -> true).run(least, most);
  }

  /** Runs a scenario as it is, without shrinking. */
  public Replay replay(Scenario scenario, int times) {
    Trials runner = new Trials(setup);
    return runner.replay(runner.runnable(scenario), times, times, any -> true);
  }

  @Override
  public void close() {
    try {
      setup.teardown().await();
    } finally {
      close(setup.subject(), setup.server(), setup.supplies());
    }
  }

  private static void close(Subject subject, LiveServer server, Supplies supplies) {
    try (server;
        supplies) {
      subject.release();
    }
  }
}
