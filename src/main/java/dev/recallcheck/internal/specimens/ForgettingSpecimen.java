package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.stores.RedisConversationMemory;
import dev.recallcheck.stores.internal.ConnectionPool;
import dev.recallcheck.stores.internal.StorageKeys;
import java.sql.Connection;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;

/** The mistakes that are planted in conversations which forget on purpose, one in each specimen. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
enum ForgettingSpecimen {
  SYSTEM_EVICTED(
      PolicyTargets.PINNED,
      "The window evicts the system message like any other",
      context ->
          new PinningLayer(context) {
            @Override
            List<Message> compact(String user, String session, List<Message> messages) {
              return newest(messages, WINDOW);
            }
          }),

  BUDGET_GAP(
      PolicyTargets.BUDGET,
      "A message that does not fit the budget is skipped, and older ones that do are kept",
      context ->
          new BudgetLayer(context) {
            @Override
            List<Message> compact(String user, String session, List<Message> messages) {
              Deque<Message> kept = new ArrayDeque<>();
              for (int at = messages.size() - 1, left = CHARACTERS; at >= 0; at--) {
                int length = messages.get(at).content().length();
                if (length <= left || kept.size() < KEEPS) {
                  kept.addFirst(messages.get(at));
                  left -= length;
                }
              }
              return newest(List.copyOf(kept), kept.size());
            }
          }),

  SUMMARY_OVERWRITES(
      PolicyTargets.SUMMARY,
      "A summary is written over whatever was appended while the model answered",
      context ->
          new SummaryLayer(context) {
            @Override
            public void append(String user, String session, List<Message> messages) {
              appendWithoutCompacting(user, session, messages);
              List<Message> all = history(user, session);
              if (all.size() > MOST) {
                replace(user, session, all);
              }
            }
          }),

  SUMMARY_SURVIVES_CLEAR(
      PolicyTargets.SUMMARY,
      "The running summary is kept apart, and no clear removes it",
      RunningSummary::new),

  ERASURE_MISSES_SESSION(
      Target.REDIS,
      "Erasing an account drops its list of sessions, with any that was opened meanwhile",
      IndexedSessions::new),

  CALLERS_LIST_KEPT(
      Target.REDIS,
      "To save decoding, a read answers with the very list that replace was given",
      KeepingTheList::new);

  final Target target;

  ForgettingSpecimen(Target control, String about, Adapter.Factory<?> layer) {
    this.target = control.specimen(this, about, layer);
  }

  private static final class RunningSummary extends SummaryLayer {
    private final RedisConversationMemory summaries;

    RunningSummary(Context context) {
      super(context);
      this.summaries =
          new RedisConversationMemory(
              () -> new RedisLayer.Connection(context),
              context.namespace() + "sums",
              1,
              RedisLayer.TTL);
    }

    @Override
    Message summary(String user, String session, List<Message> older) {
      Message summary =
          super.summary(user, session, concat(summaries.history(user, session), older));
      summaries.append(user, session, List.of(summary));
      return summary;
    }

    @Override
    public void close() {
      summaries.close();
      super.close();
    }
  }

  /** Each write also puts its key into a set of its user's, in the same script. */
  private static final class IndexedSessions extends RedisLayer {
    private final ConnectionPool<Jedis> redis;

    IndexedSessions(Context context) {
      super(
          context,
          () ->
              new Connection(context) {
                @Override
                public Object eval(String script, List<String> keys, List<String> arguments) {
                  return super.eval(
                      "redis.call('SADD', KEYS[2], KEYS[1]) " + script,
                      List.of(keys.get(0), index(keys.get(0))),
                      arguments);
                }
              });
      this.redis = new ConnectionPool<>(() -> new Connection(context));
    }

    private static String index(String key) {
      return key.substring(0, key.lastIndexOf(':'));
    }

    @Override
    public List<String> listSessions(String user) {
      String prefix = key(user, "");
      return redis.use(jedis -> jedis.smembers(index(prefix))).stream()
          .map(key -> StorageKeys.part(key.substring(prefix.length())))
          .sorted()
          .toList();
    }

    @Override
    public void clearAll(String user) {
      Stream<String> sessions = listSessions(user).stream().map(session -> key(user, session));
      String[] keys =
          Stream.concat(sessions, Stream.of(index(key(user, "")))).toArray(String[]::new);
      redis.use(jedis -> jedis.del(keys));
    }

    @Override
    public void close() {
      redis.close();
      super.close();
    }
  }

  private static final class KeepingTheList extends RedisLayer {
    private final Map<List<Message>, List<Message>> decoded = new ConcurrentHashMap<>();

    KeepingTheList(Context context) {
      super(context);
    }

    @Override
    public void replace(String user, String session, List<Message> messages) {
      super.replace(user, session, messages);
      decoded.put(List.copyOf(messages), messages);
    }

    @Override
    public List<Message> history(String user, String session) {
      List<Message> stored = super.history(user, session);
      return List.copyOf(decoded.getOrDefault(stored, stored));
    }
  }
}
