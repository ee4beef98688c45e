package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A few calls that no order explains, whichever of the history's other writes took effect.
 *
 * @param calls their indexes in the history, in the order of their starts
 */
public record Proof(Verdict.Violation violation, List<Integer> calls) {

  /** The calls that all these breaches of one history need, under the name of the first. */
  static Proof of(List<Breach> breaches) {
    History whole = breaches.get(0).whole();
    List<Call> needed = new ArrayList<>();
    breaches.forEach(breach -> needed.addAll(new NeededCalls(breach).needed()));
    List<Call> originals = indexes(needed, whole.calls()).stream().map(whole.calls()::get).toList();
    return of(Naming.of(breaches.get(0), originals), needed, whole);
  }

  /** These calls with the witness, and for a leak with the write of the text. */
  static Proof of(Verdict.Violation violation, List<Call> calls, History whole) {
    List<Call> needed = new ArrayList<>(calls);
    needed.add(Objects.requireNonNull(violation.witness()));
    violation.fact(Fact.Leaked.class).ifPresent(leak -> needed.add(leak.writer()));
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
}
