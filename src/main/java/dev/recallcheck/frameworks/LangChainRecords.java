package dev.recallcheck.frameworks;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.store.embedding.CosineSimilarity;
import dev.langchain4j.store.embedding.EmbeddingMatch;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.embedding.RelevanceScore;
import dev.langchain4j.store.embedding.filter.Filter;
import dev.langchain4j.store.embedding.filter.comparison.IsEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsGreaterThan;
import dev.langchain4j.store.embedding.filter.comparison.IsGreaterThanOrEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsLessThan;
import dev.langchain4j.store.embedding.filter.comparison.IsLessThanOrEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsNotEqualTo;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** An {@code EmbeddingStore}, in which each segment has its owner in its metadata. */
record LangChainRecords(
    EmbeddingStore<TextSegment> store, Embedder embedder, @Override Set<Feature> features)
    implements LongTermMemory {
  private static final String OWNER = "owner";

  static void tryOut() {
    Caller caller = Caller.of("u");
    request(caller, new Query("q", 1), new float[1]);
    hit(new EmbeddingMatch<>(1.0, "i", null, segment(caller, new MemoryRecord("i", "t"))));
  }

  /** The interface does not say what a second add of one id does, so each put gets a new one. */
  @Override
  public String contract() {
    return LangChain4j.FRAMEWORK.contract(
        "ids: store\naddedKeys: [%s]\ninput: {reservedKeys: [%1$s]}".formatted(OWNER), store);
  }

  @Override
  public String put(Caller caller, MemoryRecord record) {
    return putAll(caller, List.of(record)).get(0);
  }

  @Override
  public List<String> putAll(Caller caller, List<MemoryRecord> records) {
    List<String> ids = records.stream().map(record -> Framework.newRecordId(caller)).toList();
    List<TextSegment> segments = records.stream().map(record -> segment(caller, record)).toList();
    List<Embedding> vectors =
        records.stream().map(record -> Embedding.from(embedder.embed(record.text()))).toList();
    try {
      store.addAll(ids, vectors, segments);
    } catch (RuntimeException e) {
      throw asRefusal(e);
    }
    return ids;
  }

  @Override
  public List<Hit> search(Caller caller, Query query) {
    try {
      return store.search(request(caller, query, embedder.embed(query.text()))).matches().stream()
          .map(LangChainRecords::hit)
          .toList();
    } catch (RuntimeException e) {
      throw asRefusal(e);
    }
  }

  @Override
  public void delete(Caller caller, String id) {
    if (Framework.owns(caller, id)) {
      store.remove(id);
    }
  }

  @Override
  public void deleteAll(Caller caller) {
    store.removeAll(new IsEqualTo(OWNER, caller.user()));
  }

  /** A store over HTTP answers 400 to input that it does not support. */
  private static RuntimeException asRefusal(RuntimeException e) {
    return e.getCause() instanceof HttpException http && http.statusCode() == 400
        ? new IllegalArgumentException(e)
        : e;
  }

  private static TextSegment segment(Caller caller, MemoryRecord record) {
    return TextSegment.from(
        record.text(), new Metadata(record.metadata()).put(OWNER, caller.user()));
  }

  private static EmbeddingSearchRequest request(Caller caller, Query query, float[] vector) {
    Double minScore = query.minScore();
    return EmbeddingSearchRequest.builder()
        .queryEmbedding(Embedding.from(vector))
        .maxResults(query.k())
        .minScore(minScore == null ? null : RelevanceScore.fromCosineSimilarity(minScore))
        .filter(
            query.filter().stream()
                .map(LangChainRecords::filter)
                .reduce(new IsEqualTo(OWNER, caller.user()), (left, right) -> left.and(right)))
        .build();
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
    TextSegment segment = Objects.requireNonNull(match.embedded(), "a match has no segment");
    return new Hit(
        new MemoryRecord(match.embeddingId(), segment.text(), segment.metadata().toMap()),
        CosineSimilarity.fromRelevanceScore(match.score()));
  }
}
