package dev.recallcheck;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.internal.RunningTest;
import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.bridge.Bridge;
import dev.recallcheck.internal.bridge.ChildCommand;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.results.ResultFiles;
import dev.recallcheck.internal.run.JavaLayer;
import dev.recallcheck.internal.run.Layer;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Requirements;
import dev.recallcheck.internal.search.Search;
import dev.recallcheck.internal.search.SearchMode;
import dev.recallcheck.internal.search.Settings;
import dev.recallcheck.internal.search.Shard;
import dev.recallcheck.internal.search.Summary;
import dev.recallcheck.internal.triage.ReplayHint;
import java.lang.StackWalker.StackFrame;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.jspecify.annotations.Nullable;

/**
 * A check of one layer: set it up, then call {@link #assertHolds}. A bad setting, a bad contract or
 * a server that will not start throws {@link IllegalStateException}, and is never a verdict.
 *
 * <p>Each setting changes this check and returns it.
 *
 * @param <A> the kind of adapter
 */
public final class Check<A extends Adapter> {
  private final Supplier<Layer.Opener> layer;
  private @Nullable Supplier<Layer.Opener> oldVersion;
  private List<Server> servers;
  private Supplier<@Nullable Contract> contract;
  private LayerUnderTest.Topology topology = LayerUnderTest.Topology.REPLICAS;
  private List<String> faults = List.of("all");
  private Path reports = Path.of("shrink-reports");
  private @Nullable Path html;
  private @Nullable String name;
  private @Nullable Long seed;
  private SearchMode mode = SearchMode.BOTH;
  private @Nullable Duration time;
  private @Nullable Integer scenarios;
  private boolean first;
  private int workers = 1;
  private @Nullable Shard shard;

  Check(Supplier<Layer.Opener> layer, @Nullable Contract contract, Server server) {
    this.layer = layer;
    this.servers = List.of(server);
    this.contract = () -> contract;
  }

  /** The server that the layer keeps its data in. */
  public Check<A> on(Server server) {
    this.servers = List.of(server);
    return this;
  }

  /**
   * Several servers of different types, such as a cache and the store behind it. Races and faults
   * span them all. The context has the address of the first, and {@link Context#server} gives that
   * of each.
   */
  public Check<A> on(Server first, Server... others) {
    this.servers = Stream.concat(Stream.of(first), Stream.of(others)).toList();
    return this;
  }

  /**
   * Reads what the layer promises from a YAML file. Without one it promises to be linearizable and
   * durable, with no expiry and no window.
   */
  public Check<A> contract(String file) {
    this.contract = () -> Contracts.load(Path.of(file));
    return this;
  }

  /** The same as {@link #contract}, from the YAML itself. */
  public Check<A> contractText(String yaml) {
    this.contract = () -> Contracts.parse(yaml, "the contract text");
    return this;
  }

  /** Names the check, which replays the saved reports of this name. Default: the test case's. */
  public Check<A> named(String name) {
    this.name = name;
    return this;
  }

  /** Fixes the scenarios. Default: a new seed for each run, which the result prints. */
  public Check<A> seed(long seed) {
    this.seed = seed;
    return this;
  }

  /**
   * Chooses {@code sweep} for the planned small cases alone, or {@code random} for random scenarios
   * alone. Default: {@code both}, with the sweep first.
   */
  public Check<A> search(String mode) {
    String unknown = "unknown search " + Show.quoted(mode) + "; choose sweep, random or both";
    this.mode = Words.find(SearchMode.class, mode).orElseThrow(() -> new SetupException(unknown));
    return this;
  }

  /**
   * Limits the search, not counting start-up and shrinking. Default: the whole sweep, and at least
   * 10 s on Redis, 60 s on Chroma, else 30 s.
   */
  public Check<A> time(Duration time) {
    this.time = time;
    return this;
  }

  /** Limits the number of scenarios. Without {@link #time}, there is then no time limit. */
  public Check<A> scenarios(int scenarios) {
    this.scenarios = scenarios;
    return this;
  }

  /** Runs this many scenarios at once, each on a server of its own. Default: 1. */
  public Check<A> workers(int workers) {
    this.workers = workers;
    return this;
  }

  /**
   * Runs one of {@code count} shares of the {@link #seed}'s scenarios, numbered from 0 or from 1,
   * and leaves its result beside the reports for {@code recallcheck merge}.
   */
  public Check<A> shard(int number, int count) {
    this.shard = Shard.of(number, count);
    return this;
  }

  /** Ends the search once a finding is shrunk. Default: it goes on, to find other bugs. */
  public Check<A> stopAtFirstFinding() {
    this.first = true;
    return this;
  }

  /**
   * Chooses among {@code reopen}, {@code restart}, {@code kill}, {@code drop-request}, {@code
   * drop-reply}, {@code refuse}, {@code crash}, {@code upgrade-embedder} and {@code upgrade-layer}.
   * No name means no faults, and one that cannot happen in this set-up is refused. Default: all
   * that can.
   */
  public Check<A> faults(String... names) {
    Requirements.faultsNamed(List.of(names));
    this.faults = List.of(names);
    return this;
  }

  /** Lets all clients call one instance, as the threads of a process do. Default: one each. */
  public Check<A> sharedInstance() {
    this.topology = LayerUnderTest.Topology.SHARED;
    return this;
  }

  /**
   * The version that wrote the data before an upgrade. The contract's {@code upgrades} must list
   * it.
   */
  public Check<A> upgradingFrom(Adapter.Factory<? extends A> oldVersion) {
    this.oldVersion = () -> JavaLayer.opener(oldVersion);
    return this;
  }

  /** The same, for an old version that runs as in {@link RecallCheck#exec}. */
  public Check<A> upgradingFrom(String command) {
    ChildCommand child = ChildCommand.parse(command);
    this.oldVersion = () -> new Bridge(child);
    return this;
  }

  /** Where reports are saved, and replayed from. Default: {@code shrink-reports}. */
  public Check<A> reportsIn(Path folder) {
    this.reports = folder;
    return this;
  }

  /**
   * Writes the result as an HTML page, whatever it is. Default: a page among the reports, for as
   * long as there are findings.
   */
  public Check<A> htmlTo(Path file) {
    this.html = file;
    return this;
  }

  /**
   * Replays the check's saved reports, then searches. It prints what a pass exercised, and throws
   * {@link AssertionError} on a finding, or if too little was checked to call it a pass.
   *
   * <pre>{@code
   * // With a layer that keeps the last 20 messages, this passes:
   * RecallCheck.conversation(LastTwenty::new)
   *     .contractText("{memory: conversation, window: 20}")
   *     .assertHolds();
   *
   * // and this fails with a lost-write, since the default contract has no window:
   * RecallCheck.conversation(LastTwenty::new).assertHolds();
   * }</pre>
   */
  public void assertHolds() {
    Result result = run();
    if (!result.holds()) {
      fail(result.toString());
    }
    System.out.println(result);
  }

  /** The same as {@link #assertHolds}, but returns the result whatever it is. */
  public Result run() {
    ResultFiles files = new ResultFiles(reports, html, null);
    files.prepare(shard);
    if (shard != null && seed == null) {
      throw new SetupException("a shard needs a seed, the same for all shards");
    }
    String caller = callingMethod();
    Settings settings =
        new Settings(
            name != null ? Secrets.hide(name) : RunningTest.nameOfCheckIn(caller),
            seed != null ? seed : Settings.randomSeed(),
            mode,
            time,
            scenarios,
            first,
            requirements().faults(),
            reports,
            ReplayHint.JUNIT,
            workers,
            shard,
            null);
    try (Engine engine = requirements().metBy(starter().get())) {
      // A report that names the method alone belongs to each of its test cases.
      Search search =
          new Search(engine, settings, Reports.loadAll(reports), name == null ? caller : null);
      Summary summary = search.run(soFar -> System.out.println(soFar.text()));
      try {
        return new Result(summary, files.write(summary));
      } catch (SetupException unwritten) {
        throw new SetupException(unwritten.getMessage() + "\n" + summary.text(), unwritten);
      }
    }
  }

  /**
   * Replays one shrink report under this check's contract, and searches no further. It throws
   * {@link AssertionError} while the report's bug is there.
   *
   * <pre>{@code
   * Path report = Path.of("shrink-reports/leak-91c4.json");
   * RecallCheck.conversation(KeyPerUser::new).assertFixed(report); // passes
   * RecallCheck.conversation(KeyWithoutUser::new).assertFixed(report); // fails with the leak
   * }</pre>
   */
  public void assertFixed(Path report) {
    Report loaded = Reports.load(report);
    assertPasses(loaded, 1, loaded.replaysNeeded());
  }

  /** The same with this many runs. One is enough to stop at a breakpoint once. */
  public void assertFixed(Path report, int times) {
    if (times < 1) {
      throw new SetupException("times must be at least 1, not " + times);
    }
    assertPasses(Reports.load(report), times, times);
  }

  private void assertPasses(Report report, int least, int most) {
    try (Engine engine = starter().get()) {
      Replay replay = engine.replay(report, least, most);
      if (replay.status() != Status.PASS) {
        fail(replay.text());
      }
    }
  }

  /**
   * Starts the server, for a jqwik property of your own; see {@link RecallArbitraries}. In the
   * initialiser of a static field, the start is put off until the first use.
   */
  public RunningCheck open() {
    if (shard != null || html != null || workers != 1) {
      throw new SetupException(
          "a jqwik property has no shards, workers or page; use assertHolds()");
    }
    if (seed != null || mode != SearchMode.BOTH || time != null || scenarios != null) {
      System.err.println(
          "recallcheck: seed, search, time and scenarios do not apply to open(); set seed and tries in @Property");
    }
    Requirements required = requirements();
    Supplier<Engine> starter = starter();
    RunningCheck running = new RunningCheck(() -> required.metBy(starter.get()), required.faults());
    // The layer runs on other threads, where a lambda would wait for its class to be initialised.
    if (StackWalker.getInstance()
        .walk(frames -> frames.noneMatch(frame -> frame.getMethodName().equals("<clinit>")))) {
      running.start();
    }
    return running;
  }

  static void fail(String text) {
    Assertions.fail("%nExpecting the memory to keep its contract, but:%n%n%s", text);
  }

  private Requirements requirements() {
    return new Requirements(faults, false, oldVersion != null);
  }

  /** What starts the server with the settings as they are now. */
  private Supplier<Engine> starter() {
    Contract promised = contract.get();
    requirements().requireOf(promised);
    Layer.Opener current = layer.get();
    LayerUnderTest underTest =
        new LayerUnderTest(current, oldVersion == null ? current : oldVersion.get(), topology);
    List<ServerSpec> specs = servers.stream().map(server -> server.spec.applicable()).toList();
    return () -> Engine.start(underTest, specs, promised, System.err::println);
  }

  private static String callingMethod() {
    Predicate<StackFrame> outside = frame -> !frame.getClassName().equals(Check.class.getName());
    StackFrame caller =
        StackWalker.getInstance().walk(frames -> frames.filter(outside).findFirst()).orElseThrow();
    String method = caller.getMethodName().replaceAll("^lambda\\$|\\$\\d+$", "");
    return caller.getClassName() + "." + method;
  }
}
