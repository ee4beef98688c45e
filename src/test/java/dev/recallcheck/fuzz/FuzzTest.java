package dev.recallcheck.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FuzzTest {
  private static final int INPUTS = 1000;

  @ParameterizedTest
  @MethodSource("dev.recallcheck.fuzz.Fuzzer#parsers")
  void aParserKeepsItsRulesOnInputsThatItAcceptsAndOnOthers(Parser parser)
      throws InterruptedException {
    assertThat(Fuzzer.run(parser, 1, INPUTS)).isBetween(INPUTS / 20, INPUTS - INPUTS / 20);
  }

  @Test
  void aParserThatBelievesAClaimedLengthIsCaught() {
    Parser.Oracle trusting =
        (input, random) ->
            input.matches("\\d{1,8}") && new byte[Integer.parseInt(input)].length > 0;
    assertThatThrownBy(
            () -> Fuzzer.run(new Parser("p", List.of("5"), List.of("x"), trusting), 1, INPUTS))
        .hasMessageContaining("60000000")
        .cause()
        .hasMessageContaining("bytes were allocated");
  }
}
