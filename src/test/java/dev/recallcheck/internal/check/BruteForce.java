package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.WordEmbedder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * A second opinion on small histories: a sequential specification over strings, tried on every
 * order of the calls. Of the product it uses only the embedder, which defines what a score is.
 *
 * @param window 0 for none
 * @param refreshOn null if nothing expires; otherwise data lives for an hour
 * @param ids every record id in use; none for conversation memory
 */
record BruteForce(int window, List<String> refreshOn, boolean atomic, List<String> ids) {
  static final String QUERY = "query";
  private static final long HOUR = 3_600_000;
  private static final Map<String, Double> SCORES = new ConcurrentHashMap<>();

  /** A call. A record is the string "id text tag", and every answer is a list of strings. */
  static final class Act {
    String op;
    String who;
    String id;
    int limit;
    List<String> items = List.of();
    List<String> expected = List.of();
    List<String> answer = List.of();
    boolean unknown;
    long start;
    long end;
    long clock;
  }

  /** What happens at one instant: a whole call, or its part on the record with this id. */
  record Part(Act act, String id) {}

  /** Lists of strings by key, and the clock when each was last used. */
  record State(Map<Object, List<String>> lists, Map<Object, Long> used) {
    State() {
      this(new HashMap<>(), new HashMap<>());
    }

    State copy() {
      return new State(new HashMap<>(lists), new HashMap<>(used));
    }

    List<String> at(Object key) {
      return lists.getOrDefault(key, List.of());
    }
  }

  List<Part> parts(Act act) {
    return !atomic && Set.of("list", "search", "deleteAll", "putAll").contains(act.op)
        ? ids.stream().map(id -> new Part(act, id)).toList()
        : List.of(new Part(act, null));
  }

  boolean allows(List<Act> acts) {
    return someSubset(acts.stream().flatMap(act -> parts(act).stream()).toList(), 0);
  }

  /** Each part of a call with an unknown outcome, from this index on, happened or did not. */
  private boolean someSubset(List<Part> parts, int from) {
    if (from == parts.size()) {
      return someOrder(parts, new State());
    }
    List<Part> without = new ArrayList<>(parts);
    Act act = without.remove(from).act();
    if (act.unknown
        && Set.of("history", "last", "get", "list", "search").contains(act.op)
        && refreshOn == null) {
      // Nobody saw its answer and it changes nothing, so its place would only multiply the orders.
      return someSubset(without, from);
    }
    return (act.unknown && someSubset(without, from)) || someSubset(parts, from + 1);
  }

  private boolean someOrder(List<Part> left, State state) {
    for (Part part : left) {
      Act act = part.act();
      if (left.stream().anyMatch(other -> other.act().end < act.start)) {
        continue;
      }
      List<Part> rest = new ArrayList<>(left);
      rest.remove(part);
      boolean answers = !act.unknown && rest.stream().noneMatch(other -> other.act() == act);
      for (boolean generous : refreshOn == null ? List.of(false) : List.of(false, true)) {
        State next = state.copy();
        List<String> answer = run(part, next, generous);
        if ((!answers || answer.equals(act.answer)) && someOrder(rest, next)) {
          return true;
        }
      }
    }
    return left.isEmpty();
  }

  /**
   * Changes the state, and returns the call's answer if this is its last part.
   *
   * @param generous whether a call that may count as use does
   */
  List<String> run(Part part, State state, boolean generous) {
    return ids.isEmpty() ? converse(part.act(), state, generous) : remember(part, state);
  }

  private List<String> converse(Act act, State state, boolean generous) {
    if (refreshOn != null && act.clock - state.used().getOrDefault(act.who, act.clock) > HOUR) {
      state.lists().remove(act.who);
    }
    List<String> before = state.at(act.who);
    List<String> after = new ArrayList<>(before);
    List<String> answer = List.of();
    boolean replaces =
        act.op.equals("replace") || (act.op.equals("replaceIf") && before.equals(act.expected));
    switch (act.op) {
      case "append" -> after.addAll(act.items);
      case "history" -> answer = before;
      case "last" -> answer = tail(before, act.limit);
      case "clear" -> after.clear();
      case "pop" -> answer = before.isEmpty() ? before : List.of(after.remove(after.size() - 1));
      case "replaceIf" -> answer = List.of(String.valueOf(replaces));
      default -> {}
    }
    after = replaces ? act.items : after;
    state.lists().put(act.who, window == 0 ? after : tail(after, window));
    if (refreshOn != null && (before.isEmpty() || refreshes(act, replaces, generous))) {
      state.used().put(act.who, act.clock);
    }
    return answer;
  }

  private boolean refreshes(Act act, boolean replaces, boolean generous) {
    if (replaces) {
      return generous || refreshOn.contains("write");
    }
    return switch (act.op) {
      case "append" -> refreshOn.contains("write");
      case "history" -> refreshOn.contains("read");
      case "last" -> generous && refreshOn.contains("read");
      default -> generous && !refreshOn.isEmpty();
    };
  }

  private List<String> remember(Part part, State state) {
    Act act = part.act();
    List<String> range = act.id != null ? List.of(act.id) : ids;
    for (String id : part.id() != null ? List.of(part.id()) : range) {
      String key = act.who + "/" + id;
      List<String> held = state.at(key);
      List<String> given = act.items.stream().filter(item -> item.startsWith(id + " ")).toList();
      switch (act.op) {
        case "put", "putAll" -> state.lists().put(key, given.isEmpty() ? held : given);
        case "delete", "deleteAll" -> state.lists().remove(key);
        case "retext" -> state.lists().put(key, changed(held, given, 1));
        case "retag" -> state.lists().put(key, changed(held, given, 2));
        default -> state.lists().put(List.of(act, id), held);
      }
    }
    List<String> seen = range.stream().flatMap(id -> state.at(List.of(act, id)).stream()).toList();
    return act.op.equals("search")
        ? seen.stream()
            .sorted(Comparator.comparingDouble(item -> -score(item.split(" ")[1])))
            .limit(act.limit)
            .toList()
        : seen;
  }

  private static List<String> changed(List<String> held, List<String> given, int field) {
    if (held.isEmpty()) {
      return held;
    }
    String[] fields = held.get(0).split(" ");
    fields[field] = given.get(0).split(" ")[field];
    return List.of(String.join(" ", fields));
  }

  private static double score(String text) {
    return SCORES.computeIfAbsent(
        text,
        key -> {
          float[] a = WordEmbedder.FIRST.embed(QUERY);
          float[] b = WordEmbedder.FIRST.embed(key);
          return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
        });
  }

  private static List<String> tail(List<String> items, int count) {
    return items.subList(Math.max(0, items.size() - count), items.size());
  }
}
