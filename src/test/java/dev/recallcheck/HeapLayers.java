package dev.recallcheck;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Small correct layers that need no server, which tests break in one way each. */
final class HeapLayers {
  private HeapLayers() {}

  static class Chat implements ConversationMemory {
    private final Map<List<String>, List<Message>> all = new HashMap<>();

    List<Message> held(String user, String session) {
      return all.computeIfAbsent(List.of(user, session), key -> new ArrayList<>());
    }

    @Override
    public synchronized void append(String user, String session, List<Message> messages) {
      held(user, session).addAll(messages);
    }

    @Override
    public synchronized List<Message> history(String user, String session) {
      return List.copyOf(held(user, session));
    }
  }

  static class Records implements LongTermMemory {
    private final Map<String, Map<String, MemoryRecord>> all = new HashMap<>();
    private final Embedder embedder;

    Records(Embedder embedder) {
      this.embedder = embedder;
    }

    Map<String, MemoryRecord> held(String user) {
      return all.computeIfAbsent(user, key -> new HashMap<>());
    }

    float[] embed(String text) {
      return embedder.embed(text);
    }

    @Override
    public Set<Feature> features() {
      return Set.of(Feature.STRING_METADATA);
    }

    @Override
    public synchronized String put(Caller caller, MemoryRecord record) {
      held(caller.user()).put(record.id(), record);
      return record.id();
    }

    @Override
    public synchronized List<MemoryRecord> list(Caller caller) {
      return List.copyOf(held(caller.user()).values());
    }

    @Override
    public synchronized List<Hit> search(Caller caller, Query query) {
      float[] wanted = embed(query.text());
      return list(caller).stream()
          .map(record -> new Hit(record, dot(wanted, embed(record.text()))))
          .sorted(Comparator.comparing(Hit::score).reversed())
          .limit(query.k())
          .toList();
    }

    private static double dot(float[] a, float[] b) {
      return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }
  }
}
