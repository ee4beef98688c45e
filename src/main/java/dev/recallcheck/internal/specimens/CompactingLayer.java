package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.stores.RedisConversationMemory;
import java.util.List;
import java.util.stream.Stream;

/**
 * Conversations in Redis that a policy cuts down at each write. An append begins anew if another
 * write has come between its read and its own.
 */
abstract class CompactingLayer extends RedisConversationMemory {
  CompactingLayer(Context context) {
    super(
        () -> new RedisLayer.Connection(context),
        context.namespace(),
        Integer.MAX_VALUE,
        RedisLayer.TTL);
  }

  /** What is stored in the place of these messages. */
  abstract List<Message> compact(String user, String session, List<Message> messages);

  @Override
  public void append(String user, String session, List<Message> messages) {
    List<Message> before;
    do {
      before = history(user, session);
    } while (!replaceIf(user, session, before, concat(before, messages)));
  }

  @Override
  public void replace(String user, String session, List<Message> messages) {
    super.replace(user, session, compact(user, session, messages));
  }

  @Override
  public boolean replaceIf(
      String user, String session, List<Message> expected, List<Message> messages) {
    return super.replaceIf(user, session, expected, compact(user, session, messages));
  }

  final void appendWithoutCompacting(String user, String session, List<Message> messages) {
    super.append(user, session, messages);
  }

  /** At most so many of the newest, without any results whose tool call is not among them. */
  static List<Message> newest(List<Message> messages, int count) {
    return messages.stream()
        .skip(Math.max(0, messages.size() - count))
        .dropWhile(each -> each.role().equals("tool"))
        .toList();
  }

  static List<Message> concat(List<Message> first, List<Message> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
