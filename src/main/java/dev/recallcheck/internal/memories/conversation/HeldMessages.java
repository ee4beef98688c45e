package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.PlaceContent;
import java.util.List;

/** A conversation that is not empty, as the checker holds it. */
public record HeldMessages(List<Message> messages) implements PlaceContent {
  public static PlaceContent of(List<Message> messages) {
    return messages.isEmpty() ? EMPTY : new HeldMessages(List.copyOf(messages));
  }

  public static List<Message> in(PlaceContent content) {
    return content instanceof HeldMessages held ? held.messages : List.of();
  }

  @Override
  public int size() {
    return messages.size();
  }
}
