package dev.recallcheck.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How a text is traced to its write. */
class TokenTest {
  @Test
  void aTokenIsFoundAnywhereButInsideAWord() {
    assertThat(Token.of("\"" + Token.number(12) + "\" and m3")).isEqualTo("m12");
    assertThat(Token.of("item7")).isEqualTo("item7");
    assertThat(Stream.of("a m1", "item7", "").map(Token::isIn)).containsExactly(true, false, false);
  }

  @Test
  void aCopyHasATokenOfItsOwnUnlessTheTextHasNone() {
    assertThat(Token.copy("tea m1 m2", 3)).isEqualTo("tea m1x3 m2");
    assertThat(Token.of("tea m1x3 m2")).isEqualTo("m1x3");
    assertThat(Token.copy("tea", 3)).isEqualTo("tea");
  }

  @Test
  void renumberingKeepsTheNumberOfACopy() {
    assertThat(Token.renumber("m7x12 or m8", Map.of("m7", "m1", "m8", "m2")::get))
        .isEqualTo("m1x12 or m2");
  }
}
