package dev.recallcheck.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What a search remembers of the points that it has been at. */
class MemoTest {

  @Test
  void aPointIsNewOnlyOnceHoweverManyFollowIt() {
    Memo memo = new Memo();
    long[] words = new Random(1).longs(2000).toArray();
    for (boolean isNew : List.of(true, false)) {
      for (int i = 0; i < words.length; i += 2) {
        assertThat(memo.add(words[i], words[i + 1], 0)).as("point %d", i / 2).isEqualTo(isNew);
      }
    }
    assertThat(memo.work()).as("collisions").isBetween(100, 4000);
    assertThat(memo.work()).isZero();
  }

  @Test
  void pointsThatShareOneHalfOfTheirHashAreDifferent() {
    Memo memo = new Memo();
    assertThat(List.of(memo.add(0, 1, 0), memo.add(0, 2, 0), memo.add(2, 1, 0))).containsOnly(true);
    assertThat(memo.add(0, 2, 0)).isFalse();
  }

  @Test
  void aPointIsWorthASecondVisitOnlyWithAnOpenCallThatTheFirstHadUsed() {
    Memo memo = new Memo();
    memo.add(8, 9, 0b011);
    assertThat(memo.add(8, 9, 0b111)).isFalse();
    assertThat(memo.add(8, 9, 0b101)).isTrue();
  }
}
