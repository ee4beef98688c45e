package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.PlaceContent;
import java.util.List;

/**
 * A conversation as the {@link ConversationModel} holds it.
 *
 * @param movedUp whether it begins with a system message that only an eviction brought there, where
 *     the contract makes that matter
 */
public record HeldMessages(List<Message> messages, boolean movedUp) implements PlaceContent {
  public static final HeldMessages NONE = new HeldMessages(List.of());

  public HeldMessages {
    messages = List.copyOf(messages);
    movedUp &= !messages.isEmpty() && SystemRule.isSystem(messages.get(0));
  }

  public HeldMessages(List<Message> messages) {
    this(messages, false);
  }

  public static PlaceContent of(List<Message> messages) {
    return new HeldMessages(messages).content();
  }

  public static HeldMessages from(PlaceContent content) {
    return content instanceof HeldMessages held ? held : NONE;
  }

  public static List<Message> in(PlaceContent content) {
    return from(content).messages;
  }

  /** As the checker holds it, which has one value for all that is empty. */
  public PlaceContent content() {
    return messages.isEmpty() ? EMPTY : this;
  }

  @Override
  public int size() {
    return messages.size();
  }
}
