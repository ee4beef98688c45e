package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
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
      return Anomaly.of(facts);
    }

    /** What went wrong, in a sentence. */
    public String summary() {
      return Sentence.of(this);
    }

    public <T extends Fact> Optional<T> fact(Class<T> type) {
      return facts.stream().filter(type::isInstance).map(type::cast).findFirst();
    }

    public Optional<Fact> fact(Fact.Type type) {
      return facts.stream().filter(type.of()::equals).findFirst();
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
      return fact(Fact.Outdated.class).isPresent()
          && fact(Fact.HalfReplaced.class).isEmpty()
          && anomaly().compareTo(Anomaly.STALE_READ) > 0;
    }
  }
}
