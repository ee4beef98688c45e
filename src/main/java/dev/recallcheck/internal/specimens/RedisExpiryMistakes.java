package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import java.util.List;

/** Specimens that forget too early, or never. */
final class RedisExpiryMistakes {
  private static final String EXPIRE = "redis.call('PEXPIRE', key, ttl)";
  private static final String IF_NO_TTL = "if redis.call('PTTL', key) < 0 then " + EXPIRE;

  private RedisExpiryMistakes() {}

  static ConversationMemory ttlNotRefreshed(Context context) {
    return EditedScript.layer(context, EXPIRE, IF_NO_TTL + " end");
  }

  static ConversationMemory ttlDropped(Context context) {
    return EditedScript.layer(context, EXPIRE, IF_NO_TTL + " else redis.call('PERSIST', key) end");
  }

  static ConversationMemory expireSeparately(Context context) {
    return new RedisLayer(
        context,
        () ->
            new EditedScript(context, EXPIRE, "") {
              @Override
              public Object eval(String script, List<String> keys, List<String> arguments) {
                Object written = super.eval(script, keys, arguments);
                expire(keys.get(0), RedisLayer.TTL.toSeconds());
                return written;
              }
            });
  }
}
