package dev.recallcheck.frameworks;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.springframework.ai.document.Document;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.ai.vectorstore.filter.Filter;
import org.springframework.ai.vectorstore.filter.Filter.Expression;
import org.springframework.ai.vectorstore.filter.Filter.ExpressionType;

/** A {@code VectorStore}, in which each document has its owner in its metadata. */
record SpringRecords(VectorStore store, @Override Set<Feature> features) implements LongTermMemory {
  private static final String OWNER = "owner";

  static void tryOut() {
    request(Caller.of("u"), new Query("q", 1));
    hit(document(Caller.of("u"), new MemoryRecord("i", "t")));
  }

  /** A search leaves out what scores below 0, and most stores add the distance to each hit. */
  @Override
  public String contract() {
    return SpringAi.FRAMEWORK.contract(
        "ids: store\nthreshold: 0\naddedKeys: [%s, distance]\ninput: {reservedKeys: [%1$s, distance]}"
            .formatted(OWNER),
        store);
  }

  @Override
  public String put(Caller caller, MemoryRecord record) {
    return putAll(caller, List.of(record)).get(0);
  }

  @Override
  public List<String> putAll(Caller caller, List<MemoryRecord> records) {
    List<Document> documents = records.stream().map(record -> document(caller, record)).toList();
    store.add(documents);
    return documents.stream().map(Document::getId).toList();
  }

  @Override
  public List<Hit> search(Caller caller, Query query) {
    return store.similaritySearch(request(caller, query)).stream().map(SpringRecords::hit).toList();
  }

  @Override
  public void delete(Caller caller, String id) {
    if (Framework.owns(caller, id)) {
      store.delete(List.of(id));
    }
  }

  @Override
  public void deleteAll(Caller caller) {
    store.delete(ownedBy(caller));
  }

  private static Document document(Caller caller, MemoryRecord record) {
    Map<String, Object> metadata = new HashMap<>(record.metadata());
    metadata.put(OWNER, caller.user());
    return new Document(Framework.newRecordId(caller), record.text(), metadata);
  }

  private static SearchRequest request(Caller caller, Query query) {
    return SearchRequest.builder()
        .query(query.text())
        .topK(query.k())
        .similarityThreshold(Objects.requireNonNullElse(query.minScore(), 0.0))
        .filterExpression(
            query.filter().stream()
                .map(SpringRecords::expression)
                .reduce(
                    ownedBy(caller),
                    (left, right) -> new Expression(ExpressionType.AND, left, right)))
        .build();
  }

  private static Expression ownedBy(Caller caller) {
    return expression(new Condition(OWNER, Condition.Comparison.EQ, caller.user()));
  }

  private static Expression expression(Condition condition) {
    return new Expression(
        ExpressionType.valueOf(condition.comparison().name()),
        new Filter.Key(condition.key()),
        new Filter.Value(condition.value()));
  }

  private static Hit hit(Document document) {
    return new Hit(
        new MemoryRecord(
            document.getId(),
            Objects.requireNonNullElse(document.getText(), ""),
            document.getMetadata()),
        document.getScore());
  }
}
