package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.UserThreads;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Invariant;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Puts what a layer's reads have shown to a user's invariants. None is asked of an empty memory.
 */
public final class Invariants {
  /** A read, and what it completes the picture of, in the form of an invariant's scope. */
  private record Shown(Call read, Object state) {}

  private Invariants() {}

  /** The first read that breaks one. */
  static Optional<Verdict.Violation> firstBroken(Contract contract, History history) {
    return contract.additions().invariants().stream()
        .flatMap(each -> firstBroken(each, shown(each, contract, history.calls())).stream())
        .min(
            Comparator.comparingLong(
                broken -> Objects.requireNonNull(broken.witness()).end().order()));
  }

  private static Optional<Verdict.Violation> firstBroken(Invariant invariant, List<Shown> shown) {
    List<Fact> facts = List.of(Fact.Type.BROKE_INVARIANT.of(invariant.name()));
    return UserThreads.guarded(
            invariant.toString(),
            () -> shown.stream().filter(each -> !invariant.holds().test(each.state)).findFirst())
        .map(each -> new Verdict.Violation(each.read, facts, ""));
  }

  /** Whether these calls give the invariant anything to judge. */
  public static boolean isAsked(Invariant invariant, Contract contract, List<Call> calls) {
    return !shown(invariant, contract, calls).isEmpty();
  }

  private static List<Shown> shown(Invariant invariant, Contract contract, List<Call> calls) {
    boolean spans = invariant.scope().spansUser();
    List<Call> reads =
        calls.stream()
            .filter(call -> !call.type().writes() && !call.type().has(Trait.OWN))
            .toList();
    if (!contract.memory().identifiesItems() && spans) {
      return atTheEnd(calls, contract.sentIds());
    }
    List<Shown> shown = new ArrayList<>();
    for (Call read : reads) {
      List<Hit> hits = read.answer().rewrite(contract.sentIds()).hits();
      if (contract.memory().identifiesItems() && !spans) {
        hits.forEach(hit -> shown.add(new Shown(read, Optional.of(hit.record()))));
      } else if (read.type().has(Trait.SHOWS_ALL) && !read.answer().texts().isEmpty()) {
        Map<String, MemoryRecord> byId = new TreeMap<>();
        hits.forEach(hit -> byId.put(hit.record().id(), hit.record()));
        shown.add(new Shown(read, spans ? byId : new ArrayList<>(read.answer().messages())));
      }
    }
    return shown;
  }

  /** No read shows all sessions, but nothing is written between those that close a scenario. */
  private static List<Shown> atTheEnd(List<Call> calls, Rewrite sent) {
    List<Call> closing = calls.stream().filter(call -> call.step() == Call.CLOSING).toList();
    // What has failed within the contract's recovery is made again at the very end.
    List<Call> reads = closing.stream().takeWhile(call -> !call.type().writes()).toList();
    Map<String, Map<String, Call>> byUser = new LinkedHashMap<>();
    for (Call read : reads) {
      Caller caller = sent.caller(read.operation().caller());
      if (read.type().has(Trait.SHOWS_ALL)) {
        byUser
            .computeIfAbsent(caller.user(), user -> new HashMap<>())
            .put(String.valueOf(caller.session()), read);
      }
    }
    List<Shown> shown = new ArrayList<>();
    for (Map<String, Call> sessions : byUser.values()) {
      Map<String, List<Message>> held = new TreeMap<>();
      sessions.forEach(
          (session, read) -> held.put(session, new ArrayList<>(read.answer().messages())));
      held.values().removeIf(List::isEmpty);
      if (!held.isEmpty() && sessions.values().stream().allMatch(Call::ok)) {
        Call last =
            Collections.max(sessions.values(), Comparator.comparingLong(c -> c.end().order()));
        shown.add(new Shown(last, held));
      }
    }
    return shown;
  }
}
