package dev.recallcheck.internal.search;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.evidence.ObservedRun;
import dev.recallcheck.internal.evidence.Promise;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.run.Request;
import dev.recallcheck.internal.run.Run;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** For each promise, the scenarios that witnessed it, and what follows where none did. */
public final class Witnesses {
  /** A layer that has declined a promise so many times would not witness it in more scenarios. */
  private static final int OFTEN = 5;

  private static final int MOST_NAMED = 6;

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

    /** Why it has no witness, if that is known. */
    @Nullable String reason;

    String why() {
      return Objects.requireNonNullElse(reason, "no witness");
    }
  }

  Witnesses(List<Promise> promises) {
    this.promises = promises;
    promises.forEach(promise -> count(promise.name()).excused = !promise.required());
  }

  private Count count(String name) {
    return counts.computeIfAbsent(name, key -> new Count());
  }

  private Map<String, Count> unwitnessed() {
    Map<String, Count> unwitnessed = new LinkedHashMap<>(counts);
    unwitnessed.values().removeIf(count -> count.witnesses > 0);
    return unwitnessed;
  }

  /**
   * Takes the legal runs of a scenario, since no others are evidence. The first speaks for all,
   * unless the layer declined something there: the later ones may then have tried it in parts.
   */
  synchronized void add(List<JudgedRun> legal) {
    if (legal.isEmpty()) {
      return;
    }
    ObservedRun first = observed(legal.get(0));
    for (Promise promise : promises) {
      Count count = count(promise.name());
      if (promise.witnessed().test(first)) {
        count.witnesses++;
        continue;
      }
      List<String> declined = promise.declined().apply(first);
      if (!declined.isEmpty()
          && legal.stream().skip(1).map(Witnesses::observed).anyMatch(promise.witnessed())) {
        count.witnesses++;
      } else if (!declined.isEmpty()) {
        count.declined += declined.size();
        count.reason = declined.get(0);
      }
    }
  }

  private static ObservedRun observed(JudgedRun legal) {
    Run run = legal.run();
    Set<Integer> struck =
        run.requests().stream()
            .filter(request -> request.fault() != null)
            .map(Request::step)
            .collect(Collectors.toSet());
    return new ObservedRun(legal.contract(), run.scenario(), run.history(), struck);
  }

  /** Lets a check pass without a witness of this, for a reason that is not the layer's doing. */
  synchronized void excuse(Promise promise, String reason) {
    count(promise.name()).excused = true;
    count(promise.name()).reason = reason;
  }

  /** Those without a witness, unless the set-up is known to give none. */
  synchronized List<Promise> wanted() {
    Map<String, Count> wanted = unwitnessed();
    wanted.values().removeIf(count -> count.excused && count.reason != null);
    return promises.stream().filter(promise -> wanted.containsKey(promise.name())).toList();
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
    Map<String, String> names = new LinkedHashMap<>();
    unwitnessed().forEach((name, count) -> names.merge(count.why(), name, (a, b) -> a + ", " + b));
    return names.keySet().stream().map(reason -> names.get(reason) + " (" + reason + ")").toList();
  }

  /** A user who fixes the number of scenarios has chosen how much to check. */
  synchronized Optional<String> doubt() {
    Map<String, Count> missing = unwitnessed();
    missing.values().removeIf(count -> count.excused);
    missing.values().removeIf(count -> limit == Limit.SCENARIOS && count.declined < OFTEN);
    if (missing.isEmpty()) {
      return Optional.empty();
    }
    List<String> all = List.copyOf(missing.keySet());
    int more = all.size() - MOST_NAMED;
    String names = String.join(", ", more > 1 ? all.subList(0, MOST_NAMED) : all);
    String rest = more > 1 ? " and " + more + " more" : "";
    String unknown = limit == Limit.TIME ? "the time ran out" : "scenarios aimed at it gave none";
    String reasons =
        missing.values().stream()
            .sorted(Comparator.comparing(count -> count.reason == null))
            .map(count -> Objects.requireNonNullElse(count.reason, unknown))
            .distinct()
            .collect(Collectors.joining("; "));
    return Optional.of("no witness of " + names + rest + ": " + reasons);
  }

  /** What a merge needs besides the counts, to judge their sum. */
  synchronized void writeForMerge(ObjectNode json) {
    ObjectNode missing = json.put("limit", Words.of(limit)).putObject("unwitnessed");
    for (Map.Entry<String, Count> each : unwitnessed().entrySet()) {
      Count count = each.getValue();
      ObjectNode why = missing.putObject(each.getKey());
      why.put("declined", count.declined).put("excused", count.excused);
      why.put("reason", count.why()).put("explained", count.reason != null);
    }
  }

  /** Adds those of a shard's result. */
  synchronized void addWritten(Node json) {
    endedBy(json.required("limit").choice(Limit.class));
    json.required("evidence")
        .entries()
        .forEach((name, number) -> count(Show.visible(name)).witnesses += number.atLeast(0));
    for (Map.Entry<String, Node> each : json.required("unwitnessed").entries().entrySet()) {
      Count count = count(Show.visible(each.getKey()));
      Node why = each.getValue();
      count.declined += why.required("declined").atLeast(0);
      count.excused |= why.required("excused").bool();
      if (why.required("explained").bool()) {
        count.reason = Show.visible(why.required("reason").text());
      }
    }
  }
}
