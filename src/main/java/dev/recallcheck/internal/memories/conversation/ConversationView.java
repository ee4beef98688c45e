package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.check.PlaceView;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.PlaceContent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A conversation as the list of its messages. */
record ConversationView(Contract contract) implements PlaceView {
  @Override
  public String key(Place place) {
    return String.valueOf(place.scope().session());
  }

  @Override
  public Object shown(Place place, PlaceContent content) {
    return new ArrayList<>(HeldMessages.in(content));
  }

  /** The window holds after a user's write as after any other. */
  @Override
  public List<PlaceContent> stored(PlaceContent old, @Nullable Object value) {
    List<Message> messages =
        value == null ? List.of() : ((List<?>) value).stream().map(Message.class::cast).toList();
    if (messages.equals(HeldMessages.in(old))) {
      return List.of(old);
    }
    return new ConversationModel(contract)
        .replace(messages).stream().map(way -> way.next().content()).toList();
  }
}
