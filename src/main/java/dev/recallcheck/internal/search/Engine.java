package dev.recallcheck.internal.search;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.Servers;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.run.Subject;
import dev.recallcheck.internal.run.Supplies;
import dev.recallcheck.internal.run.Timing;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A layer on a running server. Both fronts, JUnit and the command line, do all their work through
 * it.
 */
public final class Engine implements AutoCloseable {
  private static final Duration LONGEST_SLEEP = Duration.ofMinutes(1);

  private final ServerSpec spec;
  private final Setup setup;
  private final Consumer<String> announce;
  private final Map<String, List<Path>> passedOver = new TreeMap<>();

  private Engine(ServerSpec spec, Consumer<String> announce, Setup setup) {
    this.announce = announce;
    this.spec = spec;
    this.setup = setup;
  }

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
              subject,
              server,
              supplies,
              memory -> contract != null ? contract : Contracts.defaults(memory));
      boolean rounds =
          setup.traits().roundsIntegers()
              && setup.contract().fields().numbers() == Contract.Numbers.EXACT;
      return new Engine(
          spec,
          announce,
          rounds ? setup.withContract(Contracts.with(setup.contract(), "numbers: double")) : setup);
    } catch (RuntimeException | Error e) {
      close(subject, server, supplies);
      throw e;
    }
  }

  /** Refuses an old version that the contract would never call for. */
  public static void requireUpgrades(@Nullable Contract contract) {
    if (contract == null
        || Collections.disjoint(
            contract.upgrades(), Set.of(Contract.Upgrade.LAYER, Contract.Upgrade.ROLLING))) {
      throw new SetupException(
          "upgrading from an old version needs a contract with \"upgrades: [layer]\" or \"upgrades: [rolling]\"");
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

  void announce(String text) {
    announce.accept(text);
  }

  Setup setup() {
    return setup;
  }

  ServerSpec spec() {
    return spec;
  }

  /** What scenarios are drawn from, given the faults that the user chose. */
  public Terms terms(Set<Fault> chosen) {
    Set<Fault> faults = setup.faults();
    faults.retainAll(chosen);
    Terms.ClockMoves clock =
        switch (setup.timing()) {
          case CLOCK, SERVER -> Terms.ClockMoves.FREE;
          case WAIT -> Terms.ClockMoves.WAITED;
          case NONE -> Terms.ClockMoves.IMPOSSIBLE;
        };
    boolean processEach =
        setup.traits().child() && setup.subject().topology() == Subject.Topology.REPLICAS;
    return new Terms(
        setup.contract(), setup.profile(), faults, clock, spec.type().gated(), processEach);
  }

  /** Searches for failures, and shrinks and saves those that it finds. */
  public Summary check(Settings settings) {
    return new Search(this, settings).run(Map.of());
  }

  /** The same, after replaying the chosen ones of the reports that this check has saved. */
  public Summary checkAfterSaved(Settings settings, Predicate<Report> chosen) {
    return checkAfterSaved(settings, settings.name()::equals, chosen);
  }

  /** The same, for a check whose reports may have been saved under several names. */
  public Summary checkAfterSaved(
      Settings settings, Predicate<String> ownName, Predicate<Report> chosen) {
    Map<Path, Report> own = new TreeMap<>();
    passedOver.clear();
    Reports.loadAll(settings.reports())
        .forEach(
            (file, report) -> {
              String owner = otherOwner(report, ownName);
              if (chosen.test(report) && owner == null) {
                own.put(file, report);
              } else if (chosen.test(report) && owner != null) {
                passedOver.computeIfAbsent(owner, key -> new ArrayList<>()).add(file);
              }
            });
    return new Search(this, settings).run(own);
  }

  private @Nullable String otherOwner(Report report, Predicate<String> ownName) {
    if (!ownName.test(report.check())) {
      return "the check " + Show.quoted(report.check());
    }
    if (report.server() != spec.type()) {
      return "the server " + report.server();
    }
    Memory memory = report.contract().memory();
    return memory == setup.contract().memory() ? null : memory.name() + " memory";
  }

  /** The reports in the check's folder that it does not replay, by what they were saved for. */
  Map<String, List<Path>> passedOver() {
    return passedOver;
  }

  /** Runs a saved report until it fails, or often enough to tell that its bug is gone. */
  public Replay replay(Report report) {
    return replay(report, 1, report.replaysNeeded(), any -> true);
  }

  /** The same with this many runs of the case as it was saved. */
  public Replay replay(Report report, int times) {
    return replay(report, times, times, any -> true);
  }

  /**
   * The same with {@code least} runs, and up to {@code most} while none fails.
   *
   * @param counts whether a failing run shows the report's bug
   */
  public Replay replay(Report report, int least, int most, Predicate<Trial> counts) {
    return new Replays(setup, report, runnable(report.scenario()), counts).run(least, most);
  }

  /** Runs a scenario as it is, without shrinking. */
  public Replay replay(Scenario scenario, int times) {
    Scenario runnable = runnable(scenario);
    // The first failure is the one that is shown, and a cause shows only in its requests.
    return Replay.of(
        IntStream.range(0, times)
            .mapToObj(i -> new Trials(setup, i == 0 && times > 1).run(runnable)),
        any -> true);
  }

  /**
   * An upgrade that the contract has stopped promising is left out; anything else must be possible.
   */
  Scenario runnable(Scenario scenario) {
    for (Operation operation : scenario.operations()) {
      if (!setup.profile().offers(operation.type())) {
        throw new SetupException(
            "the scenario calls " + operation.show() + ", which the layer does not offer");
      }
    }
    List<Step> steps = new ArrayList<>();
    for (Step step : scenario.steps()) {
      if (step instanceof Step.Advance advance
          && setup.timing() == Timing.WAIT
          && advance.by().compareTo(LONGEST_SLEEP) > 0) {
        throw new SetupException(
            "the scenario moves the clock by "
                + Show.duration(advance.by())
                + ", which this layer would have to wait out");
      }
      if (!(step instanceof Step.Disrupt disrupt) || setup.faults().contains(disrupt.fault())) {
        steps.add(step);
      } else if (disrupt.fault().stopsServer()) {
        throw new SetupException(
            "the scenario needs a "
                + Words.of(disrupt.fault())
                + " of the server, which is never done to one given by URL");
      }
    }
    return new Scenario(steps);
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
