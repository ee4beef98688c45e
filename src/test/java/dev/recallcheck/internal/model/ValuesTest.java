package dev.recallcheck.internal.model;

import static dev.recallcheck.internal.model.Calls.TOOL_CALL;
import static dev.recallcheck.internal.model.Calls.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Message;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The form in which metadata compares. */
class ValuesTest {
  private static final Values EXACT = values(Contract.Numbers.EXACT);
  private static final Values DOUBLE = values(Contract.Numbers.DOUBLE);
  private static final Values FLOAT = values(Contract.Numbers.FLOAT);

  private static Values values(Contract.Numbers numbers) {
    return new Values(new Contract.Fields(numbers, Set.of("added")));
  }

  @Test
  void aWholeNumberThatFitsIsALongWhateverItsType() {
    assertThat(Stream.<Number>of(1, 1.0, 1f, new BigDecimal("1.00")).map(EXACT::number))
        .containsOnly(1L);
    assertThat(
            Stream.<Number>of(0.5f, Float.NaN, 0x1p63, BigInteger.TWO.pow(64)).map(EXACT::number))
        .containsExactly(0.5, Double.NaN, 0x1p63, 0x1p64);
  }

  @Test
  void aNumberIsRoundedAsTheContractSays() {
    long odd = (1L << 53) + 1;

    assertThat(EXACT.number(odd)).isEqualTo(odd);
    assertThat(DOUBLE.number(odd)).isEqualTo(odd - 1);
    assertThat(DOUBLE.number(0.1)).isEqualTo(0.1);
    assertThat(FLOAT.number(0.1)).isEqualTo((double) 0.1f);
  }

  @Test
  void aNumberComparesExactlyOnlyWhileNoNeighbourRoundsToIt() {
    assertThat(Stream.<Number>of(Long.MAX_VALUE, 0x1p53 - 1, -0x1p53).map(EXACT::comparesExactly))
        .containsExactly(true, true, false);
    assertThat(Stream.of((1L << 53) - 1, 1L << 53).map(DOUBLE::comparesExactly))
        .containsExactly(true, false);
    assertThat(Stream.of(0x1p24 - 1, 0x1p24, 0.1).map(FLOAT::comparesExactly))
        .containsExactly(true, false, false);
  }

  @Test
  void aMessageKeepsItsNullsAndLosesTheLayersKeysOnlyAtTheTop() {
    Message given =
        Message.of("m1").withMetadata(map("added", 1L, "a", null, "b", map("added", List.of(2.0))));

    assertThat(EXACT.message(given).metadata())
        .isEqualTo(map("a", null, "b", map("added", List.of(2L))));
  }

  @Test
  void aNullRemovesARecordsKeyInAMerge() {
    assertThat(EXACT.merged(map("a", 1L, "b", 2L, "c", 3L), map("a", null, "b", 5.0)))
        .isEqualTo(map("b", 5L, "c", 3L));
  }

  @Test
  void aBareMessageIsAUsersTextAndNoMore() {
    assertThat(Values.isBare(Message.of("m1"))).isTrue();
    assertThat(
            List.of(
                new Message("system", "m1", Map.of()),
                new Message("user", "m1", Map.of("a", 1L)),
                new Message("user", "m1", Map.of(), TOOL_CALL.toolCalls(), null),
                new Message("user", "m1", Map.of(), List.of(), "t1")))
        .noneMatch(Values::isBare);
  }
}
