package dev.recallcheck.internal.model;

import static dev.recallcheck.internal.model.Calls.ALICE;
import static dev.recallcheck.internal.model.Calls.BOB;
import static dev.recallcheck.internal.model.Calls.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What an operation holds, and that a rewrite reaches all of it. */
class OperationTest {
  private static final Rewrite SHOUT =
      new Rewrite() {
        @Override
        public String name(String name) {
          return name.equals("x") ? "X" : name;
        }

        @Override
        public String text(String text) {
          return text.equals("t") ? "T" : text;
        }

        @Override
        public Map<String, Object> metadata(Map<String, Object> metadata) {
          return Map.of("T", 1L);
        }
      };

  /** One of each kind, with this name and this text, also as a key, wherever one can stand. */
  private static List<Operation> everyKind(String name, String text) {
    Caller caller = new Caller(name, name, name);
    Map<String, Object> metadata = Map.of(text, 1L);
    List<Message> messages = List.of(new Message("user", text, metadata));
    MemoryRecord record = new MemoryRecord(name, text, metadata);
    return List.of(
        new Operation.ReadHistory(caller, null),
        new Operation.ReadHistory(caller, 2),
        new Operation.Append(caller, messages),
        new Operation.Whole(OperationType.CLEAR, caller),
        new Operation.Whole(OperationType.POP, caller),
        new Operation.Replace(caller, null, messages),
        new Operation.Replace(caller, messages, messages),
        new Operation.ById(OperationType.GET, caller, name),
        new Operation.Whole(OperationType.LIST, caller),
        new Operation.Search(caller, new Query(text, 3, List.of(), 0.5)),
        new Operation.Put(caller, record),
        new Operation.ById(OperationType.DELETE, caller, name),
        new Operation.Whole(OperationType.DELETE_ALL, caller),
        new Operation.Update(caller, name, text, metadata),
        new Operation.PutAll(caller, List.of(record)),
        new Operation.Put(caller, record, List.of(name)));
  }

  private static Stream<OperationType> kindsThat(Predicate<Operation> chosen) {
    return everyKind("x", "t").stream().filter(chosen).map(Operation::type);
  }

  @Test
  void aRewriteReachesEveryValueOfEveryKind() {
    assertThat(everyKind("x", "t")).map(Operation::type).containsExactly(OperationType.values());
    assertThat(everyKind("x", "t"))
        .map(operation -> operation.rewrite(SHOUT))
        .isEqualTo(everyKind("X", "T"));
  }

  @Test
  void aRewriteInventsNothingThatIsAbsent() {
    Operation bare = new Operation.Update(ALICE, "r1", null, null);

    assertThat(bare.rewrite(SHOUT)).isEqualTo(bare);
    assertThat(bare.texts()).isEmpty();
  }

  @Test
  void anOperationTellsWhatItWritesAndNames() {
    assertThat(kindsThat(operation -> operation.texts().equals(List.of("t"))))
        .containsExactly(
            OperationType.APPEND,
            OperationType.REPLACE,
            OperationType.REPLACE_IF,
            OperationType.PUT,
            OperationType.UPDATE,
            OperationType.PUT_ALL,
            OperationType.SHARE);
    assertThat(kindsThat(operation -> operation.ids().equals(List.of("x"))))
        .containsExactly(
            OperationType.GET,
            OperationType.PUT,
            OperationType.DELETE,
            OperationType.UPDATE,
            OperationType.PUT_ALL,
            OperationType.SHARE);
    assertThat(kindsThat(operation -> !operation.type().writes()))
        .containsExactly(
            OperationType.HISTORY,
            OperationType.LAST,
            OperationType.GET,
            OperationType.LIST,
            OperationType.SEARCH);
  }

  @Test
  void anInventoryListsEachValueOnceInTheOrderOfFirstUse() {
    Inventory inventory =
        Inventory.of(
            List.of(
                new Operation.Put(BOB, numbered(2), List.of("alice")),
                new Operation.Update(ALICE, "r2", "m1", Map.of("a", 1L))));

    assertThat(inventory.names()).containsExactly("bob", "r2", "alice");
    assertThat(inventory.texts()).containsExactly("m2", "m1");
    assertThat(inventory.maps()).containsExactly(Map.of("a", 1L));
  }
}
