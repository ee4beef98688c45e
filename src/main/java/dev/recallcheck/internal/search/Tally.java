package dev.recallcheck.internal.search;

import static dev.recallcheck.internal.search.Tally.Counter.CALLS;
import static dev.recallcheck.internal.search.Tally.Counter.CLOCK_MOVES;
import static dev.recallcheck.internal.search.Tally.Counter.DISCARDED;
import static dev.recallcheck.internal.search.Tally.Counter.FREE;
import static dev.recallcheck.internal.search.Tally.Counter.GATED;
import static dev.recallcheck.internal.search.Tally.Counter.REPEATS;
import static dev.recallcheck.internal.search.Tally.Counter.SCENARIOS;
import static dev.recallcheck.internal.search.Tally.Counter.UNDECIDED;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.evidence.Promise;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Unusual;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.triage.Triage;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts what a search exercised, and says whether that is enough for a pass. */
public final class Tally implements Triage.Counts {
  /** What is counted, with its key in a result. All but the calls are numbers of scenarios. */
  public enum Counter {
    SCENARIOS("scenarios"),
    CALLS("ops"),
    GATED("gated"),
    FREE("free"),
    CLOCK_MOVES("clockMoves"),
    DISCARDED("discarded"),
    UNDECIDED("undecided"),
    /** Those that met a bug which was found or known already. */
    REPEATS("repeats");

    private final String key;

    Counter(String key) {
      this.key = key;
    }
  }

  private final Map<Counter, Long> counts = new ConcurrentHashMap<>();
  private final Map<Fault, Integer> faults = new EnumMap<>(Fault.class);
  private final Map<String, Integer> rejections = new TreeMap<>();
  private final Witnesses witnesses;
  private volatile SweepCount sweep = new SweepCount(0, 0);
  private int saved;
  private int shards;
  private boolean savedUndecided;
  private boolean sawData;
  private @Nullable String lapse;
  private @Nullable String givenDoubt;

  public Tally(List<Promise> promises) {
    this.witnesses = new Witnesses(promises);
  }

  synchronized void plan(int cases) {
    sweep = new SweepCount(cases, sweep.run());
  }

  synchronized void addCases(int cases) {
    sweep = new SweepCount(sweep.planned(), sweep.run() + cases);
  }

  synchronized void add(Scenario scenario, List<JudgedRun> runs) {
    add(SCENARIOS, true);
    add(GATED, scenario.races(Step.Mode.GATED) || scenario.races(Step.Mode.EXPLORED));
    add(FREE, scenario.races(Step.Mode.FREE));
    add(CLOCK_MOVES, scenario.movesClock());
    runs.stream()
        .flatMap(run -> run.run().fired().stream())
        .distinct()
        .forEach(fault -> faults.merge(fault, 1, Integer::sum));
    addRuns(runs);
  }

  /** Takes runs of a scenario that has been counted. */
  synchronized void addRuns(List<JudgedRun> runs) {
    for (JudgedRun run : runs) {
      add(DISCARDED, run.discarded());
      add(UNDECIDED, run.verdict() instanceof Verdict.Undecided);
      run.run().history().calls().forEach(this::add);
    }
    addEvidence(runs);
    if (runs.stream().anyMatch(JudgedRun::unexplained)) {
      addDoubt("a wrong answer was seen, but only after the gate had made a client time out");
    }
  }

  private void add(Counter counter, boolean applies) {
    counts.merge(counter, applies ? 1L : 0L, Long::sum);
  }

  private void add(Call call) {
    add(CALLS, true);
    if (call.outcome() instanceof Outcome.Rejected) {
      Set<Unusual> unusual = Unusual.in(call.operation());
      Stream<String> names =
          unusual.isEmpty() ? Stream.of("missing or repeated id") : unusual.stream().map(Words::of);
      names.forEach(name -> rejections.merge(name, 1, Integer::sum));
    }
  }

  /** A run that a known bug spoilt shows nothing of the layer's health. */
  private void addEvidence(List<JudgedRun> runs) {
    sawData = sawData || runs.stream().anyMatch(run -> run.failure().isEmpty() && readData(run));

    witnesses.add(runs.stream().filter(JudgedRun::passed).toList());
  }

  private static boolean readData(JudgedRun run) {
    return run.run().history().calls().stream().anyMatch(call -> !call.answer().texts().isEmpty());
  }

  @Override
  public synchronized void addRepeat(JudgedRun rest) {
    add(REPEATS, true);
    addEvidence(List.of(rest));
  }

  @Override
  public synchronized void addDropped(Run run) {
    add(DISCARDED, true);
    addLapse(run);
  }

  /** A child's lapse that leads to no finding still keeps the check from passing. */
  synchronized void addLapse(Run run) {
    if (lapse == null && run.lapse() != null) {
      lapse = "  Once, and not again, " + Show.visible(run.lapse()) + run.log();
    }
  }

  synchronized void addSaved(Replay replay) {
    saved++;
    savedUndecided |= replay.status() == Status.INCONCLUSIVE;
  }

  public synchronized void addDoubt(String doubt) {
    givenDoubt = doubt;
  }

  /** Why the search proves too little to pass, if it does. */
  public Optional<String> doubt() {
    if (ownDoubt() != null) {
      return Optional.ofNullable(ownDoubt());
    }
    if (!sawData) {
      return Optional.of(
          count(REPEATS) > 0
              ? "every scenario with data met a known finding"
              : "no read returned written data");
    }
    return unproven() * 10 > count(SCENARIOS) + sweep.run()
        ? Optional.of("over 10% of the scenarios were discarded or undecided")
        : witnesses.doubt();
  }

  /** A doubt that no other shard's scenarios could dispel. */
  private @Nullable String ownDoubt() {
    if (lapse != null) {
      return "the child process failed";
    }
    return savedUndecided ? "a saved report could not be decided" : givenDoubt;
  }

  void write(ObjectNode json) {
    for (Counter counter : Counter.values()) {
      json.put(counter.key, count(counter));
    }
    json.put("sawData", sawData).put("doubt", ownDoubt());
    json.set("sweep", Json.tree(sweep));
    json.set("evidence", Json.tree(witnesses.counts()));
    json.set("faults", Json.tree(faults()));
    json.set("rejections", Json.tree(rejections));
  }

  /** Adds the counts in a shard's result. */
  public void addWritten(Node json) {
    for (Counter counter : Counter.values()) {
      long most = counter == CALLS ? Long.MAX_VALUE : Integer.MAX_VALUE;
      counts.merge(counter, json.required(counter.key).whole(0, most), Long::sum);
    }
    int planned = json.required("sweep").required("planned").atLeast(0);
    if (shards++ > 0 && planned != sweep.planned()) {
      addDoubt(
          "the shards have planned different sweeps, so some small cases may have run in none");
    }
    sweep = new SweepCount(Math.max(planned, sweep.planned()), sweep.run());
    addCases(json.required("sweep").required("run").atLeast(0));
    witnesses.addWritten(json);
    sawData |= json.required("sawData").bool();
    json.optional("doubt").map(Node::text).map(Show::visible).ifPresent(this::addDoubt);
    for (Map.Entry<String, Node> count : json.required("faults").entries().entrySet()) {
      faults.merge(
          Requirements.faultNamed(count.getKey()), count.getValue().atLeast(0), Integer::sum);
    }
    for (Map.Entry<String, Node> count : json.required("rejections").entries().entrySet()) {
      rejections.merge(Show.visible(count.getKey()), count.getValue().atLeast(0), Integer::sum);
    }
  }

  /** Any thread may ask. */
  public long count(Counter counter) {
    return counts.getOrDefault(counter, 0L);
  }

  public SweepCount sweep() {
    return sweep;
  }

  public int scenarios() {
    return (int) count(SCENARIOS);
  }

  /** The scenarios that were discarded or undecided. */
  public long unproven() {
    return count(DISCARDED) + count(UNDECIDED);
  }

  public Witnesses witnesses() {
    return witnesses;
  }

  /** In how many scenarios each fault happened. */
  public Map<String, Integer> faults() {
    Map<String, Integer> named = new LinkedHashMap<>();
    faults.forEach((fault, count) -> named.put(Words.of(fault), count));
    return named;
  }

  /** How many rejected calls had each kind of unusual value. */
  public Map<String, Integer> rejections() {
    return rejections;
  }

  /** How many saved reports were replayed. */
  public int saved() {
    return saved;
  }

  Optional<String> lapse() {
    return Optional.ofNullable(lapse);
  }
}
