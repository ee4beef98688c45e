package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a place holds. */
public sealed interface Content {
  @SuppressWarnings("ClassInitializationDeadlock") // Only this line ever makes one.
  Content EMPTY = new Empty();

  static Content of(List<Message> messages) {
    return messages.isEmpty() ? EMPTY : new Conversation(List.copyOf(messages));
  }

  default List<Message> messages() {
    return List.of();
  }

  default boolean isEmpty() {
    return this instanceof Empty;
  }

  record Empty() implements Content {}

  record Conversation(@Override List<Message> messages) implements Content {}

  record Stored(String text, Map<String, @Nullable Object> metadata, List<String> readers)
      implements Content {}
}
