package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import java.util.List;

/** Keeps four messages, among them a system message that stands first. */
class PinningLayer extends CompactingLayer {
  static final int WINDOW = 4;

  PinningLayer(Context context) {
    super(context);
  }

  @Override
  List<Message> compact(String user, String session, List<Message> messages) {
    int pinned = !messages.isEmpty() && messages.get(0).role().equals("system") ? 1 : 0;
    return concat(
        messages.subList(0, pinned),
        newest(messages.subList(pinned, messages.size()), WINDOW - pinned));
  }
}
