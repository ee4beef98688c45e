package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A few calls that no order explains, whichever of the history's other writes took effect.
 *
 * @param calls their indexes in the history, in the order of their starts
 */
public record Proof(Verdict.Violation violation, List<Integer> calls) {

  /** The first read of a text that is not its reader's: that call, and the text's writer if any. */
  static Optional<Proof> ofStray(Contract contract, History history) {
    Strays strays = new Strays(contract, history.calls());
    return strays
        .calls()
        .findFirst()
        .map(
            read -> {
              WrongAnswer evidence = new WrongAnswer(contract, history, read, false);
              List<Call> needed = new ArrayList<>(List.of(read));
              evidence.leak().ifPresent(leak -> needed.add(leak.writer()));
              String text = strays.textIn(read).orElseThrow();
              return new Proof(
                  evidence.leaked("").orElseGet(() -> evidence.invented(text)),
                  indexes(needed, history.calls()));
            });
  }

  /** The calls that all these breaches of one history need, under the name of the first. */
  static Proof of(List<Breach> breaches) {
    Breach breach = breaches.get(0);
    List<Call> all = breach.judge().whole().calls();
    List<Call> needed = new ArrayList<>();
    breaches.forEach(each -> needed.addAll(new Cutting(each).needed()));
    Naming naming = new Naming(breach);
    Verdict.Violation violation = naming.from(indexes(needed, all).stream().map(all::get).toList());
    if (violation.anomaly() == Anomaly.LEAK) {
      naming.evidence().leak().ifPresent(leak -> needed.add(leak.writer()));
    }
    return new Proof(violation, indexes(needed, all));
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
