package dev.recallcheck.internal.search;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.evidence.Promise;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Unusual;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts what a search exercised. */
public final class Tally {
  private final Map<Fault, Integer> faults = new EnumMap<>(Fault.class);
  private final Map<String, Integer> rejections = new TreeMap<>();
  private final Witnesses witnesses;
  private int scenarios;
  private long calls;
  private int gated;
  private int free;
  private int clockMoves;
  private int discarded;
  private int undecided;
  private int saved;
  private int savedInconclusive;
  private int repeats;
  private boolean sawData;
  private @Nullable String lapse;
  private @Nullable String givenDoubt;

  Tally(List<Promise> promises) {
    this.witnesses = new Witnesses(promises);
  }

  public Witnesses witnesses() {
    return witnesses;
  }

  synchronized void add(Scenario scenario, List<Trial> runs) {
    scenarios++;
    gated += scenario.races(Step.Mode.GATED) || scenario.races(Step.Mode.EXPLORED) ? 1 : 0;
    free += scenario.races(Step.Mode.FREE) ? 1 : 0;
    clockMoves += scenario.movesClock() ? 1 : 0;
    discarded += runs.stream().anyMatch(Trial::discarded) ? 1 : 0;
    undecided += runs.stream().anyMatch(run -> run.verdict() instanceof Verdict.Undecided) ? 1 : 0;
    runs.stream()
        .flatMap(run -> run.run().fired().stream())
        .distinct()
        .forEach(fault -> faults.merge(fault, 1, Integer::sum));
    runs.forEach(run -> run.run().history().calls().forEach(this::add));
    // A run that a known bug spoilt shows nothing of the layer's health.
    runs.stream().filter(run -> run.failure().isEmpty()).forEach(this::noteData);
    witnesses.add(runs);
    if (runs.stream().anyMatch(Trial::unexplained)) {
      addDoubt("a wrong answer was seen, but only after the gate had made a client time out");
    }
  }

  private void noteData(Trial trial) {
    sawData =
        sawData
            || trial.run().history().calls().stream()
                .anyMatch(call -> !call.answer().texts().isEmpty());
  }

  /** Counts a scenario that met a bug in hand, with its run without what that bug needs. */
  synchronized void addRepeat(Trial past) {
    repeats++;
    if (past.failure().isEmpty()) {
      noteData(past);
      witnesses.add(List.of(past));
    }
  }

  /** A child's lapse that leads to no finding still keeps the check from passing. */
  synchronized void addLapse(Run run) {
    if (lapse == null && run.lapse() != null) {
      lapse = "  Once, and not again, " + Show.visible(run.lapse()) + run.log();
    }
  }

  Optional<String> lapse() {
    return Optional.ofNullable(lapse);
  }

  /** The scenarios that met a bug which was found or known already. */
  public int repeats() {
    return repeats;
  }

  private void add(Call call) {
    calls++;

    if (call.outcome() instanceof Outcome.Rejected) {
      Set<Unusual> kinds = Unusual.in(call.operation());
      Stream<String> names =
          kinds.isEmpty() ? Stream.of("missing or repeated id") : kinds.stream().map(Words::of);
      names.forEach(name -> rejections.merge(name, 1, Integer::sum));
    }
  }

  synchronized void addSaved(Replay replay) {
    saved++;
    savedInconclusive += replay.status() == Status.INCONCLUSIVE ? 1 : 0;
  }

  synchronized void discard() {
    discarded++;
  }

  /** Why the search proves too little to pass, if it does. */
  Optional<String> doubt() {
    if (ownDoubt() != null) {
      return Optional.ofNullable(ownDoubt());
    }
    if (!sawData) {
      return Optional.of(
          repeats > 0
              ? "every scenario with data met a known finding"
              : "no read returned written data");
    }
    return (discarded + undecided) * 10L > scenarios
        ? Optional.of("over 10% of the scenarios were discarded or undecided")
        : witnesses.doubt();
  }

  /** A doubt that no other shard's scenarios could dispel. */
  private @Nullable String ownDoubt() {
    if (lapse != null) {
      return "the child process failed";
    }
    return savedInconclusive > 0 ? "a saved report could not be decided" : givenDoubt;
  }

  synchronized void addDoubt(String doubt) {
    givenDoubt = doubt;
  }

  /** Writes the counts but those of scenarios and operations, which lead the line. */
  void write(ObjectNode json) {
    json.put("gated", gated).put("free", free).put("clockMoves", clockMoves);
    json.put("discarded", discarded).put("undecided", undecided).put("repeats", repeats);
    json.put("sawData", sawData).put("doubt", ownDoubt());
    witnesses.write(json);
    json.set("faults", Json.tree(faults()));
    json.set("rejections", Json.tree(rejections));
  }

  /** Adds the counts in a shard's result. */
  void addWritten(Node json) {
    scenarios += json.required("scenarios").atLeast(0);
    calls += json.required("ops").whole(0, Long.MAX_VALUE);
    gated += json.required("gated").atLeast(0);
    free += json.required("free").atLeast(0);
    clockMoves += json.required("clockMoves").atLeast(0);
    discarded += json.required("discarded").atLeast(0);
    undecided += json.required("undecided").atLeast(0);
    repeats += json.required("repeats").atLeast(0);
    witnesses.addWritten(json);
    sawData |= json.required("sawData").bool();
    json.optional("doubt").map(Node::text).map(Show::visible).ifPresent(this::addDoubt);
    json.required("faults")
        .entries()
        .forEach(
            (name, count) ->
                Settings.faultsNamed(List.of(name))
                    .forEach(fault -> faults.merge(fault, count.atLeast(0), Integer::sum)));
    json.required("rejections")
        .entries()
        .forEach(
            (name, count) -> rejections.merge(Show.visible(name), count.atLeast(0), Integer::sum));
  }

  public int scenarios() {
    return scenarios;
  }

  public long calls() {
    return calls;
  }

  /** The scenarios with a race under the gate. */
  public int gated() {
    return gated;
  }

  /** The scenarios with free-running threads. */
  public int free() {
    return free;
  }

  /** The scenarios with a clock move. */
  public int clockMoves() {
    return clockMoves;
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

  public int discarded() {
    return discarded;
  }

  public int undecided() {
    return undecided;
  }

  /** How many saved reports were replayed. */
  public int saved() {
    return saved;
  }
}
