package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.store.embedding.CosineSimilarity;
import dev.langchain4j.store.embedding.EmbeddingMatch;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.embedding.RelevanceScore;
import dev.langchain4j.store.embedding.chroma.ChromaApiVersion;
import dev.langchain4j.store.embedding.chroma.ChromaEmbeddingStore;
import dev.langchain4j.store.embedding.filter.Filter;
import dev.langchain4j.store.embedding.filter.comparison.IsEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsGreaterThan;
import dev.langchain4j.store.embedding.filter.comparison.IsGreaterThanOrEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsLessThan;
import dev.langchain4j.store.embedding.filter.comparison.IsLessThanOrEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsNotEqualTo;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** LangChain4j's embedding store on Chroma, with a collection for each user. */
final class ChromaRecords implements LongTermMemory {
  private final Context context;
  private final Map<String, EmbeddingStore<TextSegment>> stores = new ConcurrentHashMap<>();

  ChromaRecords(Context context) {
    this.context = context;
  }

  @Override
  public Set<Feature> features() {
    return Set.of(
        Feature.STRING_METADATA,
        Feature.INTEGER_METADATA,
        Feature.FRACTION_METADATA,
        Feature.FILTERS,
        Feature.MIN_SCORE);
  }

  @Override
  public String put(Caller caller, MemoryRecord record) {
    return putAll(caller, List.of(record)).get(0);
  }

  @Override
  public List<String> putAll(Caller caller, List<MemoryRecord> records) {
    List<String> ids = records.stream().map(MemoryRecord::id).toList();
    List<TextSegment> segments =
        records.stream().map(r -> TextSegment.from(r.text(), new Metadata(r.metadata()))).toList();
    List<Embedding> embeddings = records.stream().map(r -> embed(r.text())).toList();
    try {
      store(caller).addAll(ids, embeddings, segments);
    } catch (RuntimeException e) {
      throw asRefusal(e);
    }
    return ids;
  }

  @Override
  public List<Hit> search(Caller caller, Query query) {
    Double minScore = query.minScore();
    EmbeddingSearchRequest request =
        EmbeddingSearchRequest.builder()
            .queryEmbedding(embed(query.text()))
            .maxResults(query.k())
            .minScore(minScore == null ? null : RelevanceScore.fromCosineSimilarity(minScore))
            .filter(
                query.filter().stream()
                    .map(ChromaRecords::filter)
                    .reduce((left, right) -> left.and(right))
                    .orElse(null))
            .build();
    try {
      return store(caller).search(request).matches().stream().map(ChromaRecords::hit).toList();
    } catch (RuntimeException e) {
      throw asRefusal(e);
    }
  }

  @Override
  public void delete(Caller caller, String id) {
    store(caller).remove(id);
  }

  @Override
  public void deleteAll(Caller caller) {
    store(caller).removeAll();
  }

  /** Chroma allows few characters in a collection's name, so the user's is hashed. */
  private EmbeddingStore<TextSegment> store(Caller caller) {
    return stores.computeIfAbsent(
        caller.user(),
        user ->
            ChromaEmbeddingStore.builder()
                .apiVersion(ChromaApiVersion.V2)
                .baseUrl(context.url().toString())
                .tenantName("default_tenant")
                .databaseName("default_database")
                .collectionName(
                    context.namespace() + "-" + UUID.nameUUIDFromBytes(user.getBytes(UTF_8)))
                .build());
  }

  /** Chroma answers 400 to input that it does not support, such as the metadata key "#a". */
  private static RuntimeException asRefusal(RuntimeException e) {
    return e.getCause() instanceof HttpException http && http.statusCode() == 400
        ? new IllegalArgumentException(e)
        : e;
  }

  private Embedding embed(String text) {
    return Embedding.from(context.embedder().embed(text));
  }

  private static Filter filter(Condition condition) {
    String key = condition.key();
    Comparable<?> value = (Comparable<?>) condition.value();
    return switch (condition.comparison()) {
      case EQ -> new IsEqualTo(key, value);
      case NE -> new IsNotEqualTo(key, value);
      case LT -> new IsLessThan(key, value);
      case LTE -> new IsLessThanOrEqualTo(key, value);
      case GT -> new IsGreaterThan(key, value);
      case GTE -> new IsGreaterThanOrEqualTo(key, value);
    };
  }

  private static Hit hit(EmbeddingMatch<TextSegment> match) {
    TextSegment segment = match.embedded();
    return new Hit(
        new MemoryRecord(match.embeddingId(), segment.text(), segment.metadata().toMap()),
        CosineSimilarity.fromRelevanceScore(match.score()));
  }
}
