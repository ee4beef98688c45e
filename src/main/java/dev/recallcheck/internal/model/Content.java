package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.memories.conversation.HeldMessages;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a place holds. */
public interface Content {
  @SuppressWarnings("ClassInitializationDeadlock") // Only this line ever makes one.
  Content EMPTY = new Empty();

  static Content of(List<Message> messages) {
    return HeldMessages.of(messages);
  }

  default List<Message> messages() {
    return List.of();
  }

  default boolean isEmpty() {
    return this instanceof Empty;
  }

  record Empty() implements Content {}

  interface Stored extends Content {
    String text();

    Map<String, @Nullable Object> metadata();

    List<String> readers();
  }
}
