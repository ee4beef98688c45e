package dev.recallcheck.internal.search;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.files.GivenContract;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.judge.ReportReplay;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.launch.LiveServers;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.model.Additions;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.run.LayerResources;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.scenario.Fault;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A layer on its running servers. Both fronts, JUnit and the command line, work through it. */
public record Engine(Setup setup, List<ServerSpec> specs, Consumer<String> announce)
    implements AutoCloseable {

  /** Starts a layer on its servers, with what its contract has. */
  public static Engine start(
      LayerUnderTest underTest,
      List<ServerSpec> specs,
      @Nullable Contract contract,
      Consumer<String> announce) {
    Additions additions = contract == null ? Additions.NONE : contract.additions();
    return start(underTest, specs, GivenContract.whole(contract), additions, announce);
  }

  /** Starts the servers, and probes the layer. */
  public static Engine start(
      LayerUnderTest underTest,
      List<ServerSpec> specs,
      GivenContract contract,
      Additions additions,
      Consumer<String> announce) {
    LiveServers server = LiveServers.start(specs, announce);
    LayerResources resources = new LayerResources();
    try {
      Setup setup =
          Setup.of(
              underTest,
              server,
              resources,
              (memory, adapters) -> contract.over(memory, adapters).with(additions));
      if (setup.traits().roundsIntegers()
          && setup.contract().fields().numbers() == Contract.Numbers.EXACT) {
        setup = setup.withContract(Contracts.with(setup.contract(), "numbers: double"));
      }
      return new Engine(setup, specs, announce);
    } catch (RuntimeException | Error e) {
      close(underTest, server, resources);
      throw e;
    }
  }

  /** The same layer on other servers. */
  Engine sibling() {
    if (specs.stream().anyMatch(spec -> spec.url() != null && spec.type().emptied())) {
      throw new SetupException(
          "each worker needs a server of its own, and a URL names one. Use shards, with a database each");
    }
    return start(setup.underTest(), specs, setup.contract(), announce);
  }

  /** Whether every server writes its data to disk. */
  boolean persistent() {
    return specs.stream().allMatch(ServerSpec::persistent);
  }

  public ScenarioTerms terms(Set<Fault> chosen) {
    return new ScenarioRunner(setup).terms(chosen);
  }

  /** A {@link Search} that replays no saved report, and that nobody follows. */
  public Summary check(Settings settings) {
    return new Search(this, settings, Map.of(), null).run(interrupted -> {});
  }

  /** Runs a saved report {@code least} times, and up to {@code most} while no run fails. */
  public Replay replay(Report report, int least, int most) {
    Report declared = report.with(setup.contract().additions());
    return new ReportReplay(setup, declared, any -> true).run(least, most);
  }

  @Override
  public void close() {
    try {
      setup.closer().await();
    } finally {
      close(setup.underTest(), setup.server(), setup.resources());
    }
  }

  private static void close(
      LayerUnderTest underTest, LiveServers server, LayerResources resources) {
    try (server;
        resources) {
      underTest.release();
    }
  }
}
