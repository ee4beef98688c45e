package dev.recallcheck.internal.model;

import static dev.recallcheck.internal.model.Calls.ALICE;
import static dev.recallcheck.internal.model.Calls.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Condition.Comparison;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Which input a layer may refuse. */
class UnusualTest {
  private static Set<Unusual> appending(Message message) {
    return Unusual.in(Operations.append(ALICE, List.of(message)));
  }

  private static Set<Unusual> searching(Query query) {
    return Unusual.in(Operations.search(ALICE, query));
  }

  @Test
  void aPlainIdIsUpToThirtyTwoSmallLettersAndDigits() {
    assertThat(Unusual.in(Operations.byId(RecordOperation.GET, ALICE, "a1".repeat(16)))).isEmpty();
    for (String id : List.of("", "A", "a-b", "a".repeat(33))) {
      assertThat(Unusual.in(Operations.byId(RecordOperation.GET, ALICE, id)))
          .containsExactly(Unusual.ID);
    }
  }

  @Test
  void aPlainMessageIsAUsersWithUpToFourWordsAndNoMetadata() {
    assertThat(appending(Message.of("m1 b c d"))).isEmpty();
    assertThat(appending(Message.of("m1 b c d e"))).containsExactly(Unusual.TEXT);
    assertThat(appending(new Message("system", "m1", Map.of()))).containsExactly(Unusual.ROLE);
    assertThat(appending(new Message("user", "m1", Map.of("a", 1L))))
        .containsExactly(Unusual.METADATA);
  }

  @Test
  void anUpdateToNoMetadataIsUnusual() {
    assertThat(Unusual.in(Operations.update(ALICE, "r1", "m1", null))).isEmpty();
    assertThat(Unusual.in(Operations.update(ALICE, "r1", "m1", Map.of())))
        .containsExactly(Unusual.METADATA);
  }

  @Test
  void aPlainSizeIsFromOneToAHundred() {
    for (int size : List.of(0, 1, 100, 101)) {
      Set<Unusual> expected = size == 1 || size == 100 ? Set.of() : Set.of(Unusual.SIZE);
      List<Message> messages = Collections.nCopies(size, Message.of("m1"));
      assertThat(searching(new Query("tea", size))).isEqualTo(expected);
      assertThat(Unusual.in(Operations.history(ALICE, size))).isEqualTo(expected);
      assertThat(Unusual.in(Operations.replace(ALICE, null, messages))).isEqualTo(expected);
    }
    assertThat(Unusual.in(Operations.putAll(ALICE, Collections.nCopies(101, numbered(1)))))
        .containsExactly(Unusual.SIZE);
    assertThat(Unusual.in(Operations.history(ALICE, null))).isEmpty();
  }

  @Test
  void aFilterAndALowestScoreAreUnusual() {
    List<Condition> filter = List.of(new Condition("a", Comparison.EQ, 1L));

    assertThat(searching(new Query("tea", 1, filter, null))).containsExactly(Unusual.FILTER);
    assertThat(searching(new Query("tea", 1, List.of(), 0.5))).containsExactly(Unusual.FILTER);
  }
}
