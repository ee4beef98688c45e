package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Specimens that return the wrong messages, or the wrong fields. */
final class RedisMessageMistakes {
  private RedisMessageMistakes() {}

  /** Right by itself. The mistake is its successor's, which takes these names at face value. */
  static ConversationMemory oldRoleNames(Context context) {
    return new TranslatingLayer(
        context,
        renaming(Map.of("user", "human", "assistant", "ai")),
        renaming(Map.of("human", "user", "ai", "assistant")));
  }

  static ConversationMemory toolCallsDropped(Context context) {
    return new TranslatingLayer(
        context,
        m -> new Message(m.role(), m.content(), m.metadata(), List.of(), m.toolCallId()),
        UnaryOperator.identity());
  }

  static ConversationMemory orphanToolResult(Context context) {
    return EditedScript.layer(context, "redis.call('LPOP', key)", "break");
  }

  static ConversationMemory lastZero(Context context) {
    return new RedisLayer(context) {
      @Override
      public List<Message> history(String user, String session, int last) {
        return last == 0 ? history(user, session) : super.history(user, session, last);
      }
    };
  }

  private static UnaryOperator<Message> renaming(Map<String, String> roles) {
    return m ->
        new Message(
            roles.getOrDefault(m.role(), m.role()),
            m.content(),
            m.metadata(),
            m.toolCalls(),
            m.toolCallId());
  }
}
