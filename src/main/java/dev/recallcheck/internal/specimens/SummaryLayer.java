package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.ChatModel;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.stream.Collectors;

/** Once a conversation has over six messages, a summary takes the place of all but three. */
class SummaryLayer extends CompactingLayer {
  static final int MOST = 6;
  private static final int KEEPS = 3;

  private final ChatModel chat;

  SummaryLayer(Context context) {
    super(context);
    this.chat = context.chat();
  }

  @Override
  final List<Message> compact(String user, String session, List<Message> messages) {
    if (messages.size() <= MOST) {
      return messages;
    }
    List<Message> recent = newest(messages, KEEPS);
    Message summary = summary(user, session, messages.subList(0, messages.size() - recent.size()));
    return concat(List.of(summary), recent);
  }

  Message summary(String user, String session, List<Message> older) {
    String transcript = older.stream().map(Message::content).collect(Collectors.joining("\n"));
    return new Message("system", "So far: " + chat.reply("Summarise this:\n" + transcript));
  }
}
