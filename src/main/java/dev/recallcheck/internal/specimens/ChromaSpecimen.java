package dev.recallcheck.internal.specimens;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.stores.internal.ChromaClient;
import dev.recallcheck.stores.internal.ChromaCollection;
import dev.recallcheck.stores.internal.ExactJson;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The mistakes that are planted in the Chroma layer, one in each specimen. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
enum ChromaSpecimen {
  /** A search without a user is one by a reader of every record. */
  UNFILTERED_SEARCH(
      "Search looks through every user's records",
      context ->
          new ChromaLayer(context) {
            @Override
            protected void store(Caller caller, List<MemoryRecord> records, Set<String> readers)
                throws IOException {
              Set<String> all = new HashSet<>(readers);
              all.add(EVERYONE.user());
              super.store(caller, records, all);
            }

            @Override
            public List<Hit> search(Caller caller, Query query) throws IOException {
              return super.search(EVERYONE, query);
            }
          }),

  /** Tenants are listed in records, as a collection for each would cost Chroma megabytes. */
  TENANT_PREFIX(
      "A user gets the first tenant whose name begins with theirs",
      context ->
          new ChromaLayer(context) {
            @Override
            protected String owner(Caller caller) throws IOException {
              if (caller.equals(TENANTS)) {
                return caller.user();
              }
              return list(TENANTS).stream()
                  .map(MemoryRecord::id)
                  .filter(tenant -> tenant.startsWith(caller.user()))
                  .min(Comparator.naturalOrder())
                  .orElse(caller.user());
            }

            @Override
            protected void store(Caller caller, List<MemoryRecord> records, Set<String> readers)
                throws IOException {
              super.store(TENANTS, List.of(new MemoryRecord(owner(caller), "tenant")), Set.of());
              super.store(caller, records, readers);
            }
          }),

  SHARED_INVISIBLE(
      "Sharing stores the record and forgets its readers",
      context ->
          new ChromaLayer(context) {
            @Override
            public String share(Caller caller, MemoryRecord record, Set<String> readers)
                throws IOException {
              return put(caller, record);
            }
          }),

  DELETE_ALL_WIPES_OTHERS(
      "Deleting one user's records empties the collection",
      context ->
          new ChromaLayer(context) {
            @Override
            public void deleteAll(Caller caller) throws IOException {
              try (ChromaClient client = new ChromaClient(context.host(), context.port())) {
                ChromaCollection everything =
                    new ChromaCollection(client, context.namespace(), context.embedder(), Map.of());
                JsonNode ids = everything.send("get", ExactJson.object()).path("ids");
                if (!ids.isEmpty()) {
                  everything.send("delete", ChromaCollection.byIds(ids));
                }
              }
            }
          }),

  REOPEN_WIPES(
      "Opening the layer drops its collection",
      context -> {
        try (ChromaClient client = new ChromaClient(context.host(), context.port())) {
          client.drop(context.namespace());
        }
        return new ChromaLayer(context);
      }),

  METADATA_OMITTED(
      "Time and session fields are left out of new records",
      context ->
          new ChromaLayer(context) {
            @Override
            protected void store(Caller caller, List<MemoryRecord> records, Set<String> readers)
                throws IOException {
              super.store(
                  caller, records.stream().map(r -> without(r, TIME_OR_SESSION)).toList(), readers);
            }
          }),

  STALE_METADATA(
      "A replaced record inherits the old one's metadata",
      context ->
          new ChromaLayer(context) {
            @Override
            protected void store(Caller caller, List<MemoryRecord> records, Set<String> readers)
                throws IOException {
              List<MemoryRecord> merged = new ArrayList<>();
              for (MemoryRecord record : records) {
                Map<String, @Nullable Object> metadata = new LinkedHashMap<>();
                get(caller, record.id()).ifPresent(old -> metadata.putAll(old.metadata()));
                metadata.putAll(record.metadata());
                merged.add(record.withMetadata(metadata));
              }
              super.store(caller, merged, readers);
            }
          }),

  /** The first request is complete, so only a racing writer, never a fault, tears a record. */
  TORN_UPSERT(
      "Put sets the metadata in a second request, perhaps on another writer's text",
      context ->
          new ChromaLayer(context) {
            @Override
            public String put(Caller caller, MemoryRecord record) throws IOException {
              String id = super.put(caller, record);
              update(caller, id, null, record.metadata());
              return id;
            }
          }),

  UPDATE_DROPS_METADATA(
      "Changing a record's text erases its metadata",
      context ->
          new ChromaLayer(context) {
            @Override
            public void update(
                Caller caller,
                String id,
                @Nullable String text,
                @Nullable Map<String, @Nullable Object> metadata)
                throws IOException {
              super.update(caller, id, text, metadata == null ? Map.of() : metadata);
            }
          }),

  CONCURRENT_ADD_LOST(
      "Racing writers count the records and pick the same key", ConcurrentAddLost::new),

  NESTED_METADATA_LOST(
      "Nested metadata lasts only as long as the process", NestedMetadataLost::new),

  LATE_INDEX(
      "Search finds a new record 2 seconds after put returns",
      context -> new LateIndex(context, Duration.ofSeconds(2))),

  SILENT_CLEANUP(
      "Records vanish after a week, and nothing says so",
      context ->
          new ClockedLayer(context) {
            @Override
            MemoryRecord annotate(Caller caller, MemoryRecord record) {
              return noted(record, now());
            }

            // An evicted record is only hidden, and an update must not bring it back.
            @Override
            Optional<String> idToUpdate(Caller caller, String id) throws IOException {
              return get(caller, id).map(found -> id);
            }

            @Override
            boolean readable(MemoryRecord stored) {
              return notedWithin(Duration.ofDays(7), stored);
            }
          }),

  EMBEDDER_DRIFT(
      "A new model's queries are compared with the old model's vectors",
      context ->
          new ChromaLayer(context, new AlteredEmbedder(context.embedder(), text -> text, false)) {
            @Override
            public List<Hit> search(Caller caller, Query query) throws IOException {
              return unscored(super.search(caller, query));
            }
          }),

  UNSTABLE_SUMMARY(
      "Records are indexed by a summary that is never the same twice",
      context ->
          new ChromaLayer(context, summarizing(context.embedder())) {
            private final ChromaLayer searcher = new ChromaLayer(context);

            @Override
            public List<Hit> search(Caller caller, Query query) throws IOException {
              return unscored(searcher.search(caller, query));
            }

            @Override
            public void close() {
              searcher.close();
              super.close();
            }
          }),

  HIDDEN_THRESHOLD(
      "Search drops scores under 0.3 unless told otherwise",
      asking(q -> new Query(q.text(), q.k(), q.filter(), requireNonNullElse(q.minScore(), 0.3)))),

  FILTER_LOSES_BOUND(
      "Of two conditions on one key, only the last applies",
      asking(
          query -> {
            Map<String, Condition> byKey = new LinkedHashMap<>();
            query.filter().forEach(condition -> byKey.put(condition.key(), condition));
            return new Query(
                query.text(), query.k(), List.copyOf(byKey.values()), query.minScore());
          })),

  DISTANCE_AS_SCORE(
      "The lowest score is applied to the distance, so the best matches go",
      context ->
          new ChromaLayer(context) {
            @Override
            public List<Hit> search(Caller caller, Query query) throws IOException {
              Double minScore = query.minScore();
              Query unbounded = new Query(query.text(), query.k(), query.filter(), null);
              return super.search(caller, unbounded).stream()
                  .filter(hit -> minScore == null || 1 - requireNonNull(hit.score()) >= minScore)
                  .toList();
            }
          }),

  LIST_CAPPED(
      "List returns only its first page of 20",
      context ->
          new ChromaLayer(context) {
            @Override
            public List<MemoryRecord> list(Caller caller) throws IOException {
              return super.list(caller).stream().limit(20).toList();
            }
          });

  private static final Caller EVERYONE = Caller.of("recallcheck:everyone");
  private static final Caller TENANTS = Caller.of("recallcheck:tenants");
  private static final Predicate<String> TIME_OR_SESSION =
      Pattern.compile("(?i)time|session|created|updated").asPredicate();

  final Target target;

  ChromaSpecimen(String about, Adapter.Factory<?> layer) {
    target = Target.CHROMA.specimen(this, about, layer);
  }

  /** A layer that answers another query than the one that it was given. */
  private static Adapter.Factory<?> asking(UnaryOperator<Query> other) {
    return context ->
        new ChromaLayer(context) {
          @Override
          public List<Hit> search(Caller caller, Query query) throws IOException {
            return super.search(caller, other.apply(query));
          }
        };
  }

  /** Scores would show that the vectors are wrong before any result is out of place. */
  private static List<Hit> unscored(List<Hit> hits) {
    return hits.stream().map(hit -> new Hit(hit.record())).toList();
  }

  /** A count stands in for a language model's whim, so that a finding replays. */
  private static Embedder summarizing(Embedder real) {
    AtomicInteger drafts = new AtomicInteger();
    return new AlteredEmbedder(
        real, text -> "summary" + drafts.incrementAndGet() + " of " + text, true);
  }

  private record AlteredEmbedder(
      Embedder real, UnaryOperator<String> rewrite, boolean knowsOldModels) implements Embedder {
    @Override
    public String model() {
      return real.model();
    }

    @Override
    public int dimensions() {
      return real.dimensions();
    }

    @Override
    public float[] embed(String text) {
      return real.embed(rewrite.apply(text));
    }

    @Override
    public Embedder forModel(String model) {
      return knowsOldModels ? new AlteredEmbedder(real.forModel(model), rewrite, true) : this;
    }
  }

  /** Stores flat metadata in Chroma, and nested maps only in a cache that a restart empties. */
  private static final class NestedMetadataLost extends AnnotatingLayer {
    // The instances of one namespace stand for one process, which ends when any of them closes.
    private static final Map<String, Map<String, Map<String, @Nullable Object>>> CACHES =
        new ConcurrentHashMap<>();

    private final String namespace;

    NestedMetadataLost(Context context) {
      super(context);
      namespace = context.namespace();
    }

    @Override
    MemoryRecord annotate(Caller caller, MemoryRecord record) {
      Map<String, @Nullable Object> metadata = record.metadata();
      MemoryRecord flat = without(record, key -> metadata.get(key) instanceof Map);
      if (flat.equals(record)) {
        return record;
      }
      // Entries are named by their content, so racing writers cannot mix them up.
      String ticket = UUID.nameUUIDFromBytes(ExactJson.write(metadata).getBytes(UTF_8)).toString();
      CACHES.computeIfAbsent(namespace, unused -> new ConcurrentHashMap<>()).put(ticket, metadata);
      return noted(flat, ticket);
    }

    @Override
    public void close() {
      CACHES.remove(namespace);
      super.close();
    }

    @Override
    MemoryRecord reveal(MemoryRecord stored) {
      Map<String, @Nullable Object> cached =
          note(stored) instanceof String ticket
              ? CACHES.getOrDefault(namespace, Map.of()).get(ticket)
              : null;
      return cached == null ? super.reveal(stored) : stored.withMetadata(cached);
    }
  }
}
