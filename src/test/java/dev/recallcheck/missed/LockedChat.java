package dev.recallcheck.missed;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import redis.clients.jedis.params.SetParams;

/** A conversation is one JSON value, which a writer reads and sets while it holds a lock. */
class LockedChat extends OnRedis implements ConversationMemory {
  private static final long LEASE_MILLIS = 30_000;
  private static final String RELEASE_OWN =
      "return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1])";

  LockedChat(Context context) {
    super(context);
  }

  @Override
  public void append(String user, String session, List<Message> messages)
      throws InterruptedException {
    String lock = key("lock", user, session);
    String token = UUID.randomUUID().toString();
    try {
      acquire(lock, token);
      List<Message> longer = new ArrayList<>(history(user, session));
      longer.addAll(messages);
      pool.use(redis -> redis.set(key("chat", user, session), encode(longer)));
    } finally {
      // Also if taking it failed, since only the reply may have been lost.
      release(lock, token);
    }
  }

  @Override
  public List<Message> history(String user, String session) {
    String held = pool.use(redis -> redis.get(key("chat", user, session)));
    return held == null ? List.of() : List.of(decode(held, Message[].class));
  }

  private void acquire(String lock, String token) throws InterruptedException {
    SetParams ifFree = new SetParams().nx().px(LEASE_MILLIS);
    while (pool.use(redis -> redis.set(lock, token, ifFree)) == null) {
      Thread.sleep(1);
    }
  }

  void release(String lock, String token) {
    pool.use(redis -> redis.eval(RELEASE_OWN, List.of(lock), List.of(token)));
  }

  /** Frees the lock whoever holds it, so a client that failed to take it frees another's. */
  static final class FreesAnyLock extends LockedChat {
    FreesAnyLock(Context context) {
      super(context);
    }

    @Override
    void release(String lock, String token) {
      pool.use(redis -> redis.del(lock));
    }
  }
}
