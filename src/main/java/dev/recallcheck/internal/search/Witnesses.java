package dev.recallcheck.internal.search;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.evidence.Observed;
import dev.recallcheck.internal.evidence.Promise;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.run.Request;
import dev.recallcheck.internal.run.Run;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** For each promise, the scenarios that witnessed it, and what follows where none did. */
public final class Witnesses {
  /** A layer that has declined a promise in so many scenarios would not witness it in more. */
  private static final int OFTEN = 5;

  private static final int MOST_NAMED = 6;
  private static final String NONE = "no witness";

  private final List<Promise> promises;
  private final Map<String, Count> counts = new LinkedHashMap<>();
  private Limit limit = Limit.SCENARIOS;

  /** What ended a search, mildest first. */
  enum Limit {
    SCENARIOS,
    DEFAULT,
    TIME
  }

  private static final class Count {
    int witnesses;
    int declined;
    boolean excused;
    String reason = NONE;
  }

  Witnesses(List<Promise> promises) {
    this.promises = promises;
    promises.forEach(promise -> count(promise.name()).excused = !promise.required());
  }

  private Count count(String name) {
    return counts.computeIfAbsent(name, key -> new Count());
  }

  /** Takes the runs of one scenario. Only a legal run is evidence. */
  synchronized void add(List<Trial> runs) {
    // The schedules of one race differ in nothing that a witness depends on.
    Trial trial = runs.stream().filter(Trial::passed).findFirst().orElse(null);
    if (trial == null) {
      return;
    }
    Run run = trial.run();
    Set<Integer> struck =
        run.requests().stream()
            .filter(request -> request.fault() != null)
            .map(Request::step)
            .collect(Collectors.toSet());
    Observed observed = new Observed(trial.contract(), run.scenario(), run.history(), struck);
    for (Promise promise : promises) {
      Count count = count(promise.name());
      if (promise.witnessed().test(observed)) {
        count.witnesses++;
      } else if (count.witnesses == 0) {
        promise
            .declined()
            .apply(observed)
            .ifPresent(
                reason -> {
                  count.declined++;
                  count.reason = reason;
                });
      }
    }
  }

  /** Lets a check pass without a witness of this, for a reason that is not the layer's doing. */
  synchronized void excuse(Promise promise, String reason) {
    count(promise.name()).excused = true;
    count(promise.name()).reason = reason;
  }

  /** Those without a witness, unless the set-up is known to give none. */
  synchronized List<Promise> wanted() {
    return promises.stream()
        .filter(promise -> count(promise.name()).witnesses == 0)
        .filter(
            promise -> !count(promise.name()).excused || count(promise.name()).reason.equals(NONE))
        .toList();
  }

  synchronized void endedBy(Limit ended) {
    limit = ended.compareTo(limit) > 0 ? ended : limit;
  }

  /** How many scenarios witnessed each promise. */
  public synchronized Map<String, Integer> counts() {
    Map<String, Integer> numbers = new LinkedHashMap<>();
    counts.forEach((name, count) -> numbers.put(name, count.witnesses));
    return numbers;
  }

  /** The promises without a witness, by their reason, as entries of "not exercised". */
  synchronized List<String> gaps() {
    Map<String, List<String>> byReason = new LinkedHashMap<>();
    counts.forEach(
        (name, count) -> {
          if (count.witnesses == 0) {
            byReason.computeIfAbsent(count.reason, key -> new ArrayList<>()).add(name);
          }
        });
    return byReason.entrySet().stream()
        .map(each -> String.join(", ", each.getValue()) + " (" + each.getKey() + ")")
        .toList();
  }

  /** A user who fixes the number of scenarios has chosen how much to check. */
  synchronized Optional<String> doubt() {
    List<String> missing = new ArrayList<>();
    Set<String> reasons = new LinkedHashSet<>();
    counts.forEach(
        (name, count) -> {
          if (count.witnesses == 0
              && !count.excused
              && (limit != Limit.SCENARIOS || count.declined >= OFTEN)) {
            missing.add(name);
            reasons.add(count.reason);
          }
        });
    if (missing.isEmpty()) {
      return Optional.empty();
    }
    int more = missing.size() - MOST_NAMED;
    String names =
        more > 1
            ? String.join(", ", missing.subList(0, MOST_NAMED)) + " and " + more + " more"
            : String.join(", ", missing);
    if (reasons.remove(NONE)) {
      reasons.add(limit == Limit.TIME ? "the time ran out" : "scenarios aimed at it gave none");
    }
    return Optional.of("no witness of " + names + ": " + String.join("; ", reasons));
  }

  synchronized void write(ObjectNode json) {
    json.set("evidence", Json.tree(counts()));
  }

  /** What a merge needs besides, to judge the sum of the counts. */
  synchronized void writeForMerge(ObjectNode json) {
    ObjectNode missing = json.put("limit", Words.of(limit)).putObject("unwitnessed");
    counts.forEach(
        (name, count) -> {
          if (count.witnesses == 0) {
            missing
                .putObject(name)
                .put("declined", count.declined)
                .put("excused", count.excused)
                .put("reason", count.reason);
          }
        });
  }

  /** Adds those of a shard's result. */
  synchronized void addWritten(Node json) {
    endedBy(json.required("limit").choice(Limit.class));
    json.required("evidence")
        .entries()
        .forEach((name, number) -> count(Show.visible(name)).witnesses += number.atLeast(0));
    json.required("unwitnessed")
        .entries()
        .forEach(
            (name, missing) -> {
              Count count = count(Show.visible(name));
              String reason = Show.visible(missing.required("reason").text());
              count.declined += missing.required("declined").atLeast(0);
              count.excused |= missing.required("excused").bool();
              count.reason = reason.equals(NONE) ? count.reason : reason;
            });
  }
}
