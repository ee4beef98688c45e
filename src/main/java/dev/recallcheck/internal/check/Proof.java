package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A few calls that no order explains, whichever of the history's other writes took effect.
 *
 * @param calls their indexes in the history, in the order of their starts
 */
public record Proof(Verdict.Violation violation, List<Integer> calls) {

  /** The calls that all these illegal calls of one history rest on, under the name of the first. */
  static Proof of(List<FirstIllegalCall> illegalCalls) {
    History whole = illegalCalls.get(0).check().whole;
    List<Call> needed = new ArrayList<>();
    illegalCalls.forEach(illegalCall -> needed.addAll(new NeededCalls(illegalCall).needed()));
    List<Call> originals = indexes(needed, whole.calls()).stream().map(whole.calls()::get).toList();
    return of(illegalCalls.get(0).violation(originals), needed, whole);
  }

  /** These calls with the witness, and for a leak with the write of the text. */
  static Proof of(Verdict.Violation violation, List<Call> calls, History whole) {
    List<Call> needed = new ArrayList<>(calls);
    needed.add(Objects.requireNonNull(violation.witness()));
    violation.fact(Fact.Type.LEAKED).map(Fact::writer).ifPresent(needed::add);
    return new Proof(violation, indexes(needed, whole.calls()));
  }

  /** A call that was weakened is a copy, with the same operation and the same start. */
  private static List<Integer> indexes(List<Call> some, List<Call> all) {
    Set<Object> parts = Collections.newSetFromMap(new IdentityHashMap<>());
    some.forEach(call -> Collections.addAll(parts, call.operation(), call.start()));
    return IntStream.range(0, all.size())
        .filter(i -> parts.contains(all.get(i).operation()) && parts.contains(all.get(i).start()))
        .boxed()
        .sorted(Comparator.comparingLong(i -> all.get(i).start().order()))
        .toList();
  }

  /**
   * Finds the few calls that an illegal call rests on. Leaving a write out could make a legal
   * history illegal, so no call is left out. It is weakened, which only allows more: if the history
   * is illegal even then, the call is not needed.
   */
  private static final class NeededCalls {
    private static final Outcome EITHER = new Outcome.Unknown("not needed");

    /** The steps and calls of all trials; past that, the calls that are left count as needed. */
    private static final long MOST_WORK = 100_000_000;

    private static final int WORK_PER_CALL = 5;

    private final FirstIllegalCall illegalCall;
    private final List<Call> needed = new ArrayList<>();
    private List<Call> calls;
    private long work;

    NeededCalls(FirstIllegalCall illegalCall) {
      this.illegalCall = illegalCall;
      this.calls = illegalCall.prefix().calls();
    }

    List<Call> needed() {
      Call witness = illegalCall.witness();
      needed.add(witness);
      // First the calls whose outcome matters, and then the writes of which only the time does.
      List<Call> answered =
          calls.stream()
              .filter(call -> (call.ok() || call.conflicted()) && !call.equals(witness))
              .toList();
      keep(answered, call -> call.ending(EITHER, call.end()));
      keep(
          soleWriters(),
          call -> call.starting(call.start().always()).ending(EITHER, call.end().never()));
      return needed;
    }

    /** The other writes that alone wrote a text which a needed call returned. */
    private List<Call> soleWriters() {
      Map<String, Integer> writes = new HashMap<>();
      needed.forEach(call -> call.answer().texts().forEach(text -> writes.put(text, 0)));
      List<Call> writers = calls.stream().filter(call -> call.type().writes()).toList();
      for (Call writer : writers) {
        writer.operation().texts().forEach(text -> writes.computeIfPresent(text, (t, n) -> n + 1));
      }
      return writers.stream()
          .filter(call -> call.outcome() instanceof Outcome.Unknown)
          .filter(
              call ->
                  call.operation().texts().stream().anyMatch(t -> writes.getOrDefault(t, 0) == 1))
          .toList();
    }

    /**
     * Weakens all candidates but those that are needed. Late writes make the plainest proofs, so
     * they are tried first.
     */
    private void keep(List<Call> candidates, UnaryOperator<Call> weaken) {
      List<Call> likeliestFirst = new ArrayList<>(candidates);
      likeliestFirst.sort(
          Comparator.<Call, Boolean>comparing(call -> call.type().writes())
              .thenComparingLong(call -> call.end().order())
              .reversed());
      int open = likeliestFirst.size();
      while (open > 0 && work < MOST_WORK) {
        List<Call> rest = likeliestFirst.subList(0, open);
        int enough =
            Bisection.firstNearZero(
                open, n -> isIllegal(weakened(rest.subList(n, rest.size()), weaken)));
        calls = weakened(rest.subList(enough, open), weaken);
        open = Math.max(0, enough - 1);
        needed.addAll(rest.subList(open, enough));
      }
      needed.addAll(likeliestFirst.subList(0, open));
    }

    private List<Call> weakened(List<Call> some, UnaryOperator<Call> weaken) {
      Set<Call> chosen = Collections.newSetFromMap(new IdentityHashMap<>(some.size()));
      chosen.addAll(some);
      List<Call> changed = new ArrayList<>(calls);
      changed.replaceAll(call -> chosen.contains(call) ? weaken.apply(call) : call);
      return changed;
    }

    private boolean isIllegal(List<Call> trial) {
      if (work >= MOST_WORK) {
        return false;
      }
      Budget budget = Budget.slight();
      boolean illegal =
          illegalCall.check().isIllegal(illegalCall.prefix().withCalls(trial), budget);
      work += budget.spent() + (long) WORK_PER_CALL * trial.size();
      return illegal;
    }
  }
}
