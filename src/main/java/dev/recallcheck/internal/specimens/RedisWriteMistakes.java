package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.stream.Stream;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** Specimens whose append is right until it meets a race or a fault. */
final class RedisWriteMistakes {
  private RedisWriteMistakes() {}

  static ConversationMemory appendRace(Context context) {
    return new RedisLayer(context) {
      @Override
      public void append(String user, String session, List<Message> messages) {
        replace(user, session, concat(history(user, session), messages));
      }
    };
  }

  static ConversationMemory clearRace(Context context) {
    return new RedisLayer(context) {
      @Override
      public void append(String user, String session, List<Message> messages) {
        while (true) {
          List<Message> before = history(user, session);
          List<Message> after = concat(before, messages);
          // The mistake: a missing key is taken to mean that nobody else has written.
          if (replaceIf(user, session, before, after)
              || replaceIf(user, session, List.of(), after)) {
            return;
          }
        }
      }
    };
  }

  static ConversationMemory retryDuplicates(Context context) {
    return new RedisLayer(context) {
      @Override
      public void append(String user, String session, List<Message> messages) {
        try {
          super.append(user, session, messages);
        } catch (JedisConnectionException e) {
          super.append(user, session, messages);
        }
      }
    };
  }

  private static List<Message> concat(List<Message> first, List<Message> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
