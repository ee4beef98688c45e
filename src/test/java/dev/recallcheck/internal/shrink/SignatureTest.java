package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.REOPEN;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.failure;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.hours;
import static dev.recallcheck.internal.shrink.Cases.race;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.struck;
import static dev.recallcheck.internal.shrink.Cases.whole;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Mode;
import java.util.List;
import org.junit.jupiter.api.Test;

/** When two failures are taken for one bug. */
class SignatureTest {
  private static final Step APPENDS = race(Mode.GATED, append(1), append(2));
  private static final Step APPEND_AND_CLEAR =
      race(Mode.GATED, append(1), whole(2, ConversationOperation.CLEAR));
  private static final Step READS = race(Mode.GATED, history(1), history(2));

  private static Signature of(Anomaly anomaly, Step... steps) {
    return Signature.of(failure(scenario(steps), anomaly, "wrong", null));
  }

  private static Signature error(String summary, Step step) {
    return Signature.of(Anomaly.ERROR, summary, scenario(step));
  }

  @Test
  void aCaseExplainsAFailureOfItsAnomalyThatHasAllItsIngredients() {
    Signature small = of(Anomaly.LOST_WRITE, append(1), REOPEN);
    Signature large =
        of(Anomaly.LOST_WRITE, append(1), whole(2, ConversationOperation.POP), REOPEN);

    assertThat(small.explains(large)).isTrue();
    assertThat(large.explains(small)).isFalse();
    assertThat(small.explains(of(Anomaly.CORRUPTION, append(1), REOPEN))).isFalse();
    assertThat(small.explains(of(Anomaly.LOST_WRITE, append(1), hours(1)))).isFalse();
  }

  @Test
  void twoCasesAreTwinsIfEitherExplainsTheOther() {
    Signature small = of(Anomaly.LEAK, append(1), history(2));
    Signature large = of(Anomaly.LEAK, append(1), REOPEN);

    assertThat(small.isTwinOf(large)).isTrue();
    assertThat(large.isTwinOf(small)).isTrue();
    assertThat(large.isTwinOf(of(Anomaly.LEAK, hours(1)))).isFalse();
  }

  @Test
  void aWriteThatIsCutIntoExplainsWhateverHalfAWriteCanLookLike() {
    for (Step cutInto : List.of(APPENDS, struck(append(1), Fault.CRASH, 1))) {
      assertThat(of(Anomaly.LOST_WRITE, cutInto).explains(of(Anomaly.REORDER, cutInto))).isTrue();
      assertThat(of(Anomaly.LOST_WRITE, cutInto).explains(of(Anomaly.LEAK, cutInto))).isFalse();
      assertThat(of(Anomaly.LEAK, cutInto).explains(of(Anomaly.REORDER, cutInto))).isFalse();
    }
  }

  @Test
  void aWriteThatFailsBesideItselfExplainsItsRaceWithAnyWrite() {
    Signature unguarded = of(Anomaly.LOST_WRITE, APPENDS);
    Signature withClear = of(Anomaly.LOST_WRITE, APPEND_AND_CLEAR);
    Signature withRead = of(Anomaly.LOST_WRITE, race(Mode.GATED, append(1), history(2)));

    assertThat(unguarded.explains(withClear)).isTrue();
    assertThat(unguarded.explains(withRead)).isFalse();
    assertThat(
            withClear.explains(
                of(Anomaly.LOST_WRITE, APPENDS, whole(3, ConversationOperation.CLEAR))))
        .isFalse();
    assertThat(of(Anomaly.LOST_WRITE, READS).explains(withRead)).isFalse();
  }

  @Test
  void oneExceptionInTwoRacesIsOneBugWhateverTheCallsAndTheNames() {
    Signature first = error("append threw Busy: ns-chat on port 6379", APPEND_AND_CLEAR);

    assertThat(first.explains(error("history threw Busy: ns-log on port 41", READS))).isTrue();
    assertThat(first.explains(error("history threw Closed", READS))).isFalse();
    assertThat(first.explains(error("history threw Busy: ns-log on port 41", REOPEN))).isFalse();
    assertThat(error("append threw Busy", REOPEN).explains(error("append threw Busy", READS)))
        .isFalse();
  }
}
