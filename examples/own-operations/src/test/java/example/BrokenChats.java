package example;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import java.util.ArrayList;
import java.util.List;
import redis.clients.jedis.Transaction;

/** The layer with one mistake in each class. */
final class BrokenChats {
  private BrokenChats() {}

  /** A removal reads the list, and writes it anew. */
  static final class RemovalRewrites extends Chat {
    RemovalRewrites(Context context) {
      super(context);
    }

    @Override
    void removeAt(String user, String session, int index) {
      String key = key(user, session);
      List<String> all = new ArrayList<>(use(valkey -> valkey.lrange(key, 0, -1)));
      if (index < all.size()) {
        all.remove(index);
        use(
            valkey -> {
              Transaction write = valkey.multi();
              write.del(key);
              all.forEach(entry -> write.rpush(key, entry));
              return write.exec();
            });
      }
    }
  }

  /** The end of a range is included, so each page has the first message of the next. */
  static final class PagesOverlap extends Chat {
    PagesOverlap(Context context) {
      super(context);
    }

    @Override
    List<Message> page(String user, String session, int number) {
      return range(user, session, number * PAGE_SIZE, (number + 1) * PAGE_SIZE);
    }
  }

  /** An append takes its serial numbers in one request, and stores its messages in another. */
  static final class SerialsTakenEarly extends Chat {
    SerialsTakenEarly(Context context) {
      super(context);
    }

    @Override
    public void append(String user, String session, List<Message> messages) {
      String[] entries =
          messages.stream()
              .map(message -> use(valkey -> valkey.incr("serial")) + " " + message.content())
              .toArray(String[]::new);
      use(valkey -> valkey.rpush(key(user, session), entries));
    }
  }

  /** Users are e-mail addresses, and a key has only the part before the domain. */
  static final class DomainLeftOut extends Chat {
    DomainLeftOut(Context context) {
      super(context);
    }

    @Override
    String key(String user, String session) {
      return super.key(user.replaceFirst("@.*", ""), session);
    }
  }
}
