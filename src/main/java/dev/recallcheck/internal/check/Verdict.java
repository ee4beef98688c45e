package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether a history is legal. */
public sealed interface Verdict {

  record Legal() implements Verdict {}

  /** The search ran out of its budget. */
  record Undecided() implements Verdict {}

  /**
   * The history is illegal.
   *
   * @param witness the first call to end that no order of the calls can explain; null if the layer
   *     could not be opened
   * @param allowed what the witness could have answered; empty where that says nothing
   */
  record Violation(@Nullable Call witness, List<Fact> facts, String allowed) implements Verdict {

    public Anomaly anomaly() {
      return earlyExpiry().orElse(decisive()).type().anomaly;
    }

    /** What went wrong, in a sentence. */
    public String summary() {
      String call = witness == null ? "a call" : witness.type().spelling();
      return decisive().sentence(call)
          + earlyExpiry().map(moved -> moved.sentence(call)).orElse("");
    }

    /** The name of the user's invariant that it breaks; empty for any other anomaly. */
    public String invariant() {
      return fact(Fact.Type.BROKE_INVARIANT).map(Fact::text).orElse("");
    }

    private Fact decisive() {
      return Collections.min(facts, Comparator.comparing(Fact::type));
    }

    /** Shrinking drops the clock moves that a loss does not need, and this name with them. */
    private Optional<Fact> earlyExpiry() {
      return fact(Fact.Type.CLOCK_MOVED)
          .filter(moved -> decisive().type().anomaly == Anomaly.LOST_WRITE);
    }

    public Optional<Fact> fact(Fact.Type type) {
      return facts.stream().filter(fact -> fact.type() == type).findFirst();
    }

    public Violation with(Fact fact) {
      return new Violation(
          witness, Stream.concat(facts.stream(), Stream.of(fact)).toList(), allowed);
    }

    /**
     * Whether it is a stale read if a wait rights the answer. The empty moment inside a replace
     * only looks like an earlier state.
     */
    public boolean mayBeStale() {
      return fact(Fact.Type.OUTDATED).isPresent()
          && fact(Fact.Type.HALF_REPLACED).isEmpty()
          && anomaly().compareTo(Anomaly.STALE_READ) > 0;
    }
  }
}
