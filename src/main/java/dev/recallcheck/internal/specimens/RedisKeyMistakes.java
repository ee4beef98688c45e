package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import java.util.List;

/** Specimens that let one conversation's key reach another conversation. */
final class RedisKeyMistakes {
  private RedisKeyMistakes() {}

  static ConversationMemory keyWithoutUser(Context context) {
    return new RedisLayer(context) {
      @Override
      protected String key(String user, String session) {
        return super.key("", session);
      }
    };
  }

  static ConversationMemory separatorCollision(Context context) {
    return new RedisLayer(context) {
      @Override
      protected String key(String user, String session) {
        return String.join(":", context.namespace(), "chat", user, session);
      }
    };
  }

  static ConversationMemory globClear(Context context) {
    return new RedisLayer(context, () -> new DeletingByPattern(context)) {
      @Override
      protected String key(String user, String session) {
        return super.key(user, "") + session;
      }
    };
  }

  private static final class DeletingByPattern extends RedisLayer.Connection {
    // The key itself goes too, because one with brackets does not match itself as a pattern.
    private static final String DELETE =
        "return redis.call('DEL', KEYS[1], unpack(redis.call('KEYS', KEYS[1])))";

    DeletingByPattern(Context context) {
      super(context);
    }

    @Override
    public long del(String key) {
      return (Long) eval(DELETE, List.of(key), List.of());
    }
  }
}
