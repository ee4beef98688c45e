package dev.recallcheck.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Where a test begins to pass, and how many tries it takes to find that. */
class BisectionTest {

  @Test
  void theFirstNumberThatPassesIsFoundWithoutTryingTheLast() {
    for (int answer = 0; answer <= 20; answer++) {
      assertThat(tries(answer, 20))
          .as("tries for %d", answer)
          .doesNotContain(20)
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void theTriesGrowWithTheLogarithmOfTheAnswer() {
    assertThat(tries(2, 1_000_000)).containsExactly(0, 1, 3, 2);
    assertThat(tries(1000, 1_000_000)).hasSizeLessThanOrEqualTo(20);
  }

  private static List<Integer> tries(int answer, int most) {
    List<Integer> tries = new ArrayList<>();
    assertThat(Bisection.firstNearZero(most, n -> tries.add(n) && n >= answer)).isEqualTo(answer);
    return tries;
  }
}
