package dev.recallcheck.internal.model;

import static dev.recallcheck.internal.model.Calls.ALICE;
import static dev.recallcheck.internal.model.Calls.BOB;
import static dev.recallcheck.internal.model.Calls.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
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
        Operations.history(caller, null),
        Operations.history(caller, 2),
        Operations.append(caller, messages),
        Operations.whole(ConversationOperation.CLEAR, caller),
        Operations.whole(ConversationOperation.POP, caller),
        Operations.replace(caller, null, messages),
        Operations.replace(caller, messages, messages),
        Operations.whole(ConversationOperation.LIST_SESSIONS, caller),
        Operations.whole(ConversationOperation.CLEAR_ALL, caller),
        Operations.byId(RecordOperation.GET, caller, name),
        Operations.whole(RecordOperation.LIST, caller),
        Operations.search(caller, new Query(text, 3, List.of(), 0.5)),
        Operations.put(caller, record),
        Operations.byId(RecordOperation.DELETE, caller, name),
        Operations.whole(RecordOperation.DELETE_ALL, caller),
        Operations.update(caller, name, text, metadata),
        Operations.putAll(caller, List.of(record)),
        Operations.put(caller, record, List.of(name)));
  }

  private static Stream<OperationType> kindsThat(Predicate<Operation> chosen) {
    return everyKind("x", "t").stream().filter(chosen).map(Operation::type);
  }

  @Test
  void aRewriteReachesEveryValueOfEveryKind() {
    assertThat(everyKind("x", "t"))
        .map(Operation::type)
        .containsExactlyElementsOf(
            Stream.of(Operations.CONVERSATION, Operations.LONG_TERM)
                .flatMap(memory -> memory.operations().stream())
                .toList());
    assertThat(everyKind("x", "t"))
        .map(operation -> operation.rewrite(SHOUT))
        .isEqualTo(everyKind("X", "T"));
  }

  @Test
  void aRewriteInventsNothingThatIsAbsent() {
    Operation bare = Operations.update(ALICE, "r1", null, null);

    assertThat(bare.rewrite(SHOUT)).isEqualTo(bare);
    assertThat(bare.texts()).isEmpty();
  }

  @Test
  void anOperationTellsWhatItWritesAndNames() {
    assertThat(kindsThat(operation -> operation.texts().equals(List.of("t"))))
        .containsExactly(
            ConversationOperation.APPEND,
            ConversationOperation.REPLACE,
            ConversationOperation.REPLACE_IF,
            RecordOperation.PUT,
            RecordOperation.UPDATE,
            RecordOperation.PUT_ALL,
            RecordOperation.SHARE);
    assertThat(kindsThat(operation -> operation.ids().equals(List.of("x"))))
        .containsExactly(
            RecordOperation.GET,
            RecordOperation.PUT,
            RecordOperation.DELETE,
            RecordOperation.UPDATE,
            RecordOperation.PUT_ALL,
            RecordOperation.SHARE);
    assertThat(kindsThat(operation -> !operation.type().writes()))
        .containsExactly(
            ConversationOperation.HISTORY,
            ConversationOperation.LAST,
            ConversationOperation.LIST_SESSIONS,
            RecordOperation.GET,
            RecordOperation.LIST,
            RecordOperation.SEARCH);
  }

  @Test
  void anInventoryListsEachValueOnceInTheOrderOfFirstUse() {
    Inventory inventory =
        Inventory.of(
            List.of(
                Operations.put(BOB, numbered(2), List.of("alice")),
                Operations.update(ALICE, "r2", "m1", Map.of("a", 1L))));

    assertThat(inventory.names()).containsExactly("bob", "r2", "alice");
    assertThat(inventory.texts()).containsExactly("m2", "m1");
    assertThat(inventory.maps()).containsExactly(Map.of("a", 1L));
  }
}
