package dev.recallcheck.spi;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.LruMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Correct layers that need no server, and keep their data through a reopen. */
final class HeapStore {
  private static final Map<String, Object> BY_NAMESPACE = LruMap.create();

  private HeapStore() {}

  @SuppressWarnings("unchecked")
  private static <K, V> Map<K, V> of(Context context) {
    return (Map<K, V>) BY_NAMESPACE.computeIfAbsent(context.namespace(), key -> new HashMap<>());
  }

  static class Chat implements ConversationMemory {
    private final Map<List<String>, List<Message>> all;

    Chat(Context context) {
      all = of(context);
    }

    List<Message> held(String user, String session) {
      return all.computeIfAbsent(List.of(user, session), key -> new ArrayList<>());
    }

    @Override
    public synchronized void append(String user, String session, List<Message> messages)
        throws Exception {
      held(user, session).addAll(messages);
    }

    @Override
    public synchronized List<Message> history(String user, String session) {
      return List.copyOf(held(user, session));
    }
  }

  static class Records implements LongTermMemory {
    private final Map<String, Map<String, MemoryRecord>> all;
    private final Embedder embedder;

    Records(Context context) {
      all = of(context);
      embedder = context.embedder();
    }

    Map<String, MemoryRecord> held(Caller caller) {
      return all.computeIfAbsent(caller.user(), key -> new TreeMap<>());
    }

    synchronized void retitle(Caller caller, String id, String text) {
      held(caller).computeIfPresent(id, (same, old) -> old.withText(text));
    }

    synchronized List<String> keepFirst(Caller caller, int count) {
      List<String> gone = held(caller).keySet().stream().skip(count).toList();
      gone.forEach(held(caller)::remove);
      return gone;
    }

    @Override
    public synchronized String put(Caller caller, MemoryRecord record) {
      held(caller).put(record.id(), record);
      return record.id();
    }

    @Override
    public synchronized List<MemoryRecord> list(Caller caller) {
      return List.copyOf(held(caller).values());
    }

    @Override
    public synchronized List<Hit> search(Caller caller, Query query) {
      float[] wanted = embedder.embed(query.text());
      return list(caller).stream()
          .map(record -> new Hit(record, dot(wanted, embedder.embed(record.text()))))
          .sorted(Comparator.comparing(Hit::score).reversed())
          .limit(query.k())
          .toList();
    }

    private static double dot(float[] a, float[] b) {
      return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }
  }
}
