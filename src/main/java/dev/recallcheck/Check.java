package dev.recallcheck;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.bridge.Bridge;
import dev.recallcheck.internal.bridge.ChildCommand;
import dev.recallcheck.internal.files.GivenContract;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.IdField;
import dev.recallcheck.internal.model.Invariant;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.run.JavaLayer;
import dev.recallcheck.internal.run.Layer;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.search.Requirements;
import dev.recallcheck.internal.search.SearchMode;
import dev.recallcheck.internal.search.Shard;
import dev.recallcheck.spi.OwnOperation;
import dev.recallcheck.spi.Scope;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;

/**
 * A check of one layer: set it up, then call {@link #assertHolds}. A bad setting, a bad contract or
 * a server that will not start throws {@link IllegalStateException}, and is never a verdict.
 *
 * <p>Each setting changes this check and returns it.
 *
 * @param <A> the kind of adapter
 */
public final class Check<A extends Adapter> {
  private final CheckSetup setup;

  Check(Supplier<Layer.Opener> layer, Server server) {
    this.setup = new CheckSetup(layer, server);
  }

  /** The server that the layer keeps its data in. */
  public Check<A> on(Server server) {
    setup.servers = List.of(server);
    return this;
  }

  /**
   * Several servers of different types, such as a cache and the store behind it. Races and faults
   * span them all. The context has the address of the first, and {@link Context#server} gives that
   * of each.
   */
  public Check<A> on(Server first, Server... others) {
    setup.servers = Stream.concat(Stream.of(first), Stream.of(others)).toList();
    return this;
  }

  /**
   * Reads what the layer promises from a YAML file. The keys that it leaves out are {@linkplain
   * Adapter#contract the adapter's}, or else promise to be linearizable and durable, with no expiry
   * and no window.
   */
  public Check<A> contract(Path file) {
    setup.contract = () -> GivenContract.load(file);
    return this;
  }

  /** The same, with the path as a text. */
  public Check<A> contract(String file) {
    return contract(Path.of(file));
  }

  /** The same as {@link #contract}, from the YAML itself. */
  public Check<A> contractText(String yaml) {
    setup.contract = () -> GivenContract.parse(yaml, "the contract text");
    return this;
  }

  /** Adds an operation of your own, which a Java adapter offers. */
  public Check<A> operation(OwnOperation<?, ?> operation) {
    setup.operations.add(Objects.requireNonNull(operation, "operation"));
    return this;
  }

  /**
   * Adds a rule for what the layer may show, beyond what its contract says. It is never asked of an
   * empty memory. A read that breaks it is a finding with the anomaly {@code invariant}.
   *
   * <pre>{@code
   * check.invariant("opens with no tool result", Scope.CONVERSATION,
   *     messages -> !messages.get(0).role().equals("tool"));
   * }</pre>
   */
  public <S> Check<A> invariant(String name, Scope<S> scope, Predicate<S> holds) {
    setup.invariants.add(Invariant.of(name, scope, holds));
    return this;
  }

  /**
   * Tries the values of this arbitrary as user ids, beside RecallCheck's own. A failure that needs
   * one shrinks as the arbitrary does. To rule other ids out, use the contract's {@code input}.
   */
  public Check<A> users(Arbitrary<String> ids) {
    return ids(IdField.USER, ids);
  }

  /** The same for the ids of sessions. */
  public Check<A> sessions(Arbitrary<String> ids) {
    return ids(IdField.SESSION, ids);
  }

  /** The same for the ids of agents. */
  public Check<A> agents(Arbitrary<String> ids) {
    return ids(IdField.AGENT, ids);
  }

  /** The same for the ids of records. */
  public Check<A> recordIds(Arbitrary<String> ids) {
    return ids(IdField.ITEM, ids);
  }

  private Check<A> ids(IdField field, Arbitrary<String> ids) {
    setup.ids.put(field, Objects.requireNonNull(ids, "ids"));
    return this;
  }

  /** The same for texts. A {@code %s} in one becomes a word by which a finding can trace it. */
  public Check<A> texts(Arbitrary<String> texts) {
    setup.texts = Objects.requireNonNull(texts, "texts");
    return this;
  }

  /** The same for whole maps of metadata, whichever features the adapter declares. */
  public Check<A> metadata(Arbitrary<? extends Map<String, ?>> maps) {
    setup.metadata = Objects.requireNonNull(maps, "maps");
    return this;
  }

  /** Names the check, which replays the saved reports of this name. Default: the test case's. */
  public Check<A> named(String name) {
    setup.name = name;
    return this;
  }

  /** Fixes the scenarios. Default: a new seed for each run, which the result prints. */
  public Check<A> seed(long seed) {
    setup.seed = seed;
    return this;
  }

  /**
   * Chooses {@code sweep} for the planned small cases alone, or {@code random} for random scenarios
   * alone. Default: {@code both}, with the sweep first.
   */
  public Check<A> search(String mode) {
    String unknown = "unknown search " + Show.quoted(mode) + "; choose sweep, random or both";
    setup.mode = Words.find(SearchMode.class, mode).orElseThrow(() -> new SetupException(unknown));
    return this;
  }

  /**
   * Limits the search, not counting start-up and shrinking. Default: the whole sweep, and at least
   * 10 s on Redis, 60 s on Chroma, else 30 s.
   */
  public Check<A> time(Duration time) {
    setup.time = time;
    return this;
  }

  /** Limits the number of scenarios. Without {@link #time}, there is then no time limit. */
  public Check<A> scenarios(int scenarios) {
    setup.scenarios = scenarios;
    return this;
  }

  /** Runs this many scenarios at once, each on a server of its own. Default: 1. */
  public Check<A> workers(int workers) {
    setup.workers = workers;
    return this;
  }

  /**
   * Runs one of {@code count} shares of the {@link #seed}'s scenarios, numbered from 0 or from 1,
   * and leaves its result beside the reports for {@code recallcheck merge}.
   */
  public Check<A> shard(int number, int count) {
    setup.shard = Shard.of(number, count);
    return this;
  }

  /** Ends the search once a finding is shrunk. Default: it goes on, to find other bugs. */
  public Check<A> stopAtFirstFinding() {
    setup.first = true;
    return this;
  }

  /**
   * Chooses among {@code reopen}, {@code restart}, {@code kill}, {@code drop-request}, {@code
   * drop-reply}, {@code refuse}, {@code slow}, {@code crash}, {@code upgrade-embedder} and {@code
   * upgrade-layer}. No name means no faults, and one that cannot happen in this set-up is refused.
   * Default: all that can.
   */
  public Check<A> faults(String... names) {
    Requirements.faultsNamed(List.of(names));
    setup.faults = List.of(names);
    return this;
  }

  /** Lets all clients call one instance, as the threads of a process do. Default: one each. */
  public Check<A> sharedInstance() {
    setup.topology = LayerUnderTest.Topology.SHARED;
    return this;
  }

  /**
   * The version that wrote the data before an upgrade. The contract's {@code upgrades} must list
   * it.
   */
  public Check<A> upgradingFrom(Adapter.Factory<? extends A> oldVersion) {
    setup.oldVersion = () -> JavaLayer.opener(oldVersion);
    return this;
  }

  /** The same, for an old version that runs as in {@link RecallCheck#exec}. */
  public Check<A> upgradingFrom(String command) {
    ChildCommand child = ChildCommand.parse(command);
    setup.oldVersion = () -> new Bridge(child);
    return this;
  }

  /** Where reports are saved, and replayed from. Default: {@code shrink-reports}. */
  public Check<A> reportsIn(Path folder) {
    setup.reports = folder;
    return this;
  }

  /** The same, with the path as a text. */
  public Check<A> reportsIn(String folder) {
    return reportsIn(Path.of(folder));
  }

  /**
   * Writes the result as an HTML page, whatever it is. Default: a page among the reports, for as
   * long as there are findings.
   */
  public Check<A> htmlTo(Path file) {
    setup.html = file;
    return this;
  }

  /** The same, with the path as a text. */
  public Check<A> htmlTo(String file) {
    return htmlTo(Path.of(file));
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
      CheckSetup.fail(result.toString());
    }
    System.out.println(result);
  }

  /** The same as {@link #assertHolds}, but returns the result whatever it is. */
  public Result run() {
    return setup.run();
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
    setup.assertPasses(loaded, 1, loaded.replaysNeeded());
  }

  /** The same, with the path as a text. */
  public void assertFixed(String report) {
    assertFixed(Path.of(report));
  }

  /** The same, with the path as a text, and this many runs. */
  public void assertFixed(String report, int times) {
    assertFixed(Path.of(report), times);
  }

  /** The same with this many runs. One is enough to stop at a breakpoint once. */
  public void assertFixed(Path report, int times) {
    setup.assertPasses(Reports.load(report), times, times);
  }

  /**
   * Replays one shrink report so many times, and says in how many it failed again.
   *
   * <pre>{@code
   * assertThat(check.replay(finding.report().orElseThrow(), 100)).isEqualTo(100);
   * }</pre>
   */
  public int replay(Path report, int times) {
    return setup.replay(Reports.load(report), times, times).reproduced();
  }

  /** The same, with the path as a text. */
  public int replay(String report, int times) {
    return replay(Path.of(report), times);
  }

  /**
   * Starts the server, for a jqwik property of your own; see {@link RecallArbitraries}. In the
   * initialiser of a static field, the start is put off until the first use.
   */
  public RunningCheck open() {
    return setup.open();
  }
}
