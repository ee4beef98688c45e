package dev.recallcheck.internal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.recallcheck.adapter.Embedder;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What layers, and the reference model, rely on. */
class WordEmbedderTest {
  private static final WordEmbedder FIRST = WordEmbedder.FIRST;
  private static final Embedder SECOND = FIRST.forModel("recallcheck-2");

  @Test
  void everyTextHasAVectorOfLengthOne() {
    for (String text : List.of("", " ", "?!", "\u4e16\u754c", "\ud800", "m1", "m1 ".repeat(5000))) {
      float[] vector = FIRST.embed(text);
      assertThat(vector).hasSize(FIRST.dimensions());
      assertThat(dot(vector, vector)).isCloseTo(1, within(1e-6));
    }
  }

  @Test
  void aModelsNameDecidesItsVectors() {
    assertThat(new WordEmbedder("recallcheck-1").embed("m1")).isEqualTo(FIRST.embed("m1"));
    assertThat(SECOND.embed("m1")).isNotEqualTo(FIRST.embed("m1"));
  }

  @Test
  void letterCaseSpacingAndPunctuationChangeNothing() {
    assertThat(FIRST.embed("  M1,\n\uff54ea! ")).isEqualTo(FIRST.embed("m1 tea"));
  }

  @Test
  void aSharedWordMakesTextsSimilar() {
    assertThat(mean(n -> dot(FIRST.embed("m" + n), FIRST.embed("m" + n + " tea"))))
        .isGreaterThan(0.6);
    assertThat(mean(n -> dot(FIRST.embed("m" + n), FIRST.embed("m" + (n + 1)))))
        .isCloseTo(0, within(0.1));
  }

  @Test
  void similaritiesAreTheSameWithinEveryModelAndNoiseAcrossThem() {
    for (int n = 0; n < 100; n++) {
      assertThat(dot(SECOND.embed("m" + n), SECOND.embed("tea")))
          .isCloseTo(dot(FIRST.embed("m" + n), FIRST.embed("tea")), within(1e-6));
    }
    assertThat(mean(n -> dot(FIRST.embed("m" + n), SECOND.embed("m" + n))))
        .isCloseTo(0, within(0.25));
  }

  private static double mean(IntToDoubleFunction value) {
    return IntStream.range(0, 200).mapToDouble(value).average().orElseThrow();
  }

  private static double dot(float[] a, float[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }
}
