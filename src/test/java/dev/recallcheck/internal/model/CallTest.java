package dev.recallcheck.internal.model;

import static dev.recallcheck.internal.model.Calls.ALICE;
import static dev.recallcheck.internal.model.Calls.CUT_OFF;
import static dev.recallcheck.internal.model.Calls.at;
import static dev.recallcheck.internal.model.Calls.call;
import static dev.recallcheck.internal.model.Calls.hits;
import static dev.recallcheck.internal.model.Calls.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.memories.longterm.RecordOperation;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** When calls overlap, and what they returned. */
class CallTest {
  private static final Call LIST =
      call(Operations.whole(RecordOperation.LIST, ALICE), hits(numbered(1)));

  private static Call during(Moment start, Moment end) {
    return LIST.starting(start).ending(LIST.outcome(), end);
  }

  @Test
  void callsWhoseOrdersTouchOverlap() {
    Call middle = during(at(3), at(5));

    assertThat(Stream.of(2, 3).map(end -> middle.overlaps(during(at(1), at(end)))))
        .containsExactly(false, true);
    assertThat(Stream.of(5, 6).map(start -> middle.overlaps(during(at(start), at(9)))))
        .containsExactly(true, false);
  }

  @Test
  void aCallWithoutAStartOrAnEndOverlapsAllBeforeOrAfterIt() {
    assertThat(during(at(8).always(), at(9)).overlaps(LIST)).isTrue();
    assertThat(during(at(-9), at(-8).never()).overlaps(LIST)).isTrue();
  }

  @Test
  void onlyACallThatReturnedHasAnAnswer() {
    assertThat(LIST.answer().texts()).containsExactly("m1");
    assertThat(LIST.ending(CUT_OFF, LIST.end()).answer().texts()).isEmpty();
  }
}
