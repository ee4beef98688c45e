import static dev.langchain4j.store.embedding.filter.MetadataFilterBuilder.metadataKey;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.pgvector.PgVectorEmbeddingStore;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * On pgvector, "owner is bob AND topic is not tea" finds alice's segments: an OR lacks brackets.
 */
class NotEqualLeaks {
  public static void main(String[] args) {
    PGSimpleDataSource database = new PGSimpleDataSource();
    database.setUrl(System.getenv("POSTGRES_URL"));
    PgVectorEmbeddingStore store =
        PgVectorEmbeddingStore.datasourceBuilder()
            .datasource(database)
            .table("leaks")
            .dimension(2)
            .build();
    Embedding vector = Embedding.from(new float[] {1, 0});
    store.add(
        vector, TextSegment.from("of alice", Metadata.from("owner", "alice").put("topic", "jam")));
    var ofBob = metadataKey("owner").isEqualTo("bob").and(metadataKey("topic").isNotEqualTo("tea"));
    var saw =
        store
            .search(EmbeddingSearchRequest.builder().queryEmbedding(vector).filter(ofBob).build())
            .matches()
            .stream()
            .map(match -> match.embedded().text())
            .toList();
    System.out.println("expected: []\nsaw: " + saw);
    System.exit(saw.isEmpty() ? 1 : 0);
  }
}
