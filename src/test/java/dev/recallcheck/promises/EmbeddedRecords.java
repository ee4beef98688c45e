package dev.recallcheck.promises;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Records in a map, with every operation and feature, that follow the given rules. */
final class EmbeddedRecords implements LongTermMemory {
  private final Context context;
  private final Rules rules;
  private final Map<Key, Entry> store;

  private record Key(List<String> scope, String id) {}

  private record Entry(MemoryRecord record, float[] vector, Set<String> readers, long deadline) {}

  private EmbeddedRecords(Context context, Rules rules, Map<Key, Entry> store) {
    this.context = context;
    this.rules = rules;
    this.store = store;
  }

  static Adapter.Factory<LongTermMemory> following(String rules) {
    Map<String, Map<Key, Entry>> stores = new HashMap<>();
    return context ->
        new EmbeddedRecords(
            context,
            Rules.of(rules),
            stores.computeIfAbsent(context.namespace(), key -> new LinkedHashMap<>()));
  }

  @Override
  public Set<Feature> features() {
    return EnumSet.complementOf(EnumSet.of(Feature.ROLES, Feature.TOOL_CALLS));
  }

  private List<String> scope(Caller caller) {
    return List.of(
        caller.user(),
        rules.is("apart", "sessions") ? caller.session() : "",
        rules.is("apart", "agents") ? caller.agent() : "");
  }

  private Entry live(Key key) {
    Entry entry = store.get(key);
    return entry != null && entry.deadline() > rules.now(context) ? entry : null;
  }

  private void write(Key key, String text, Map<String, Object> metadata, Set<String> readers) {
    Entry old = live(key);
    long deadline =
        old == null || rules.is("refreshOn", "write") ? rules.deadline(context) : old.deadline();
    MemoryRecord record = new MemoryRecord(key.id(), text, rules.kept(metadata));
    store.put(key, new Entry(record, context.embedder().embed(text), readers, deadline));
  }

  private static Map<String, Object> merged(Entry old, Map<String, Object> given) {
    Map<String, Object> merged = new LinkedHashMap<>(old.record().metadata());
    merged.putAll(given);
    return merged;
  }

  @Override
  public synchronized String share(Caller caller, MemoryRecord record, Set<String> readers) {
    String id = rules.is("ids", "store") ? UUID.randomUUID().toString() : record.id();
    Key key = new Key(scope(caller), id);
    Entry old = live(key);
    if (old != null && rules.is("repeatedId", "reject")) {
      throw new IllegalArgumentException("taken");
    }
    if (old == null || !rules.is("repeatedId", "ignore")) {
      boolean merges = old != null && rules.is("repeatedId", "merge");
      write(
          key, record.text(), merges ? merged(old, record.metadata()) : record.metadata(), readers);
    }
    return id;
  }

  @Override
  public String put(Caller caller, MemoryRecord record) {
    return share(caller, record, Set.of());
  }

  @Override
  public synchronized List<String> putAll(Caller caller, List<MemoryRecord> records) {
    return records.stream().map(record -> put(caller, record)).toList();
  }

  @Override
  public synchronized void update(
      Caller caller, String id, String text, Map<String, Object> metadata) {
    Key key = new Key(scope(caller), id);
    Entry old = live(key);
    if (old != null) {
      Map<String, Object> given = metadata == null ? old.record().metadata() : metadata;
      write(
          key,
          text == null ? old.record().text() : text,
          rules.is("metadataUpdate", "merge") ? merged(old, given) : given,
          old.readers());
    }
  }

  @Override
  public synchronized Optional<MemoryRecord> get(Caller caller, String id) {
    Key key = new Key(scope(caller), id);
    Entry entry = live(key);
    if (entry != null && rules.is("refreshOn", "read")) {
      store.put(
          key, new Entry(entry.record(), entry.vector(), entry.readers(), rules.deadline(context)));
    }
    return Optional.ofNullable(entry).map(Entry::record);
  }

  private Stream<Entry> readable(Caller caller) {
    List<String> scope = scope(caller);
    return store.keySet().stream()
        .filter(
            key -> key.scope().equals(scope) || store.get(key).readers().contains(caller.user()))
        .map(this::live)
        .filter(Objects::nonNull);
  }

  @Override
  public synchronized List<MemoryRecord> list(Caller caller) {
    return readable(caller).map(Entry::record).limit(rules.count("listCap")).toList();
  }

  @Override
  public synchronized List<Hit> search(Caller caller, Query query) {
    float[] wanted = context.embedder().embed(query.text());
    double lowest =
        query.minScore() == null || rules.ignores(Feature.MIN_SCORE)
            ? rules.number("threshold", -2)
            : query.minScore();
    return readable(caller)
        .limit(rules.count("searches"))
        .filter(
            entry ->
                rules.ignores(Feature.FILTERS)
                    || query.filter().stream().allMatch(each -> matches(entry.record(), each)))
        .map(entry -> new Hit(entry.record(), score(wanted, entry.vector())))
        .filter(hit -> hit.score() >= lowest)
        .sorted(Comparator.comparing(Hit::score).reversed())
        .limit(query.k())
        .toList();
  }

  private double score(float[] a, float[] b) {
    double cosine = IntStream.range(0, a.length).mapToDouble(i -> (double) a[i] * b[i]).sum();
    return rules.is("metric", "l2") ? 1 / (3 - 2 * cosine) : cosine;
  }

  private static boolean matches(MemoryRecord record, Condition condition) {
    Object held = record.metadata().get(condition.key());
    Object wanted = condition.value();
    int order;
    if (held instanceof Number a && wanted instanceof Number b) {
      order = new BigDecimal(a.toString()).compareTo(new BigDecimal(b.toString()));
    } else if (held != null && held.getClass() == wanted.getClass()) {
      order = held.toString().compareTo(wanted.toString());
    } else {
      return false;
    }
    return switch (condition.comparison()) {
      case EQ -> order == 0;
      case NE -> order != 0;
      case LT -> order < 0;
      case LTE -> order <= 0;
      case GT -> order > 0;
      case GTE -> order >= 0;
    };
  }

  @Override
  public synchronized void delete(Caller caller, String id) {
    store.remove(new Key(scope(caller), id));
  }

  @Override
  public synchronized void deleteAll(Caller caller) {
    store.keySet().removeIf(key -> key.scope().equals(scope(caller)));
  }
}
