package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A few calls that no order explains, whichever of the history's other writes took effect.
 *
 * @param calls their indexes in the history, in the order of their starts
 */
public record Proof(Verdict.Violation violation, List<Integer> calls) {

  static Proof of(Breach breach) {
    Naming naming = new Naming(breach);
    List<Call> needed = new ArrayList<>(new Cutting(breach).needed());
    Verdict.Violation violation = naming.from(needed);
    if (violation.anomaly() == Anomaly.LEAK) {
      naming.evidence().leaked().ifPresent(leak -> needed.add(leak.writer()));
    }
    // A call that was running at the breach is a copy, with the same operation and the same start.
    Map<Object, Boolean> parts = new IdentityHashMap<>();
    needed.forEach(call -> parts.put(call.operation(), true));
    needed.forEach(call -> parts.put(call.start(), true));
    List<Call> all = breach.judge().whole().calls();
    return new Proof(
        violation,
        IntStream.range(0, all.size())
            .filter(i -> parts.containsKey(all.get(i).operation()))
            .filter(i -> parts.containsKey(all.get(i).start()))
            .boxed()
            .sorted(Comparator.comparingLong(i -> all.get(i).start().order()))
            .toList());
  }
}
