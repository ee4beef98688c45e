import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.pgvector.PgVectorEmbeddingStore;
import org.postgresql.ds.PGSimpleDataSource;

/** On pgvector, an integer in a segment's metadata comes back as a string. */
class NumberBecomesText {
  public static void main(String[] args) {
    PGSimpleDataSource database = new PGSimpleDataSource();
    database.setUrl(System.getenv("POSTGRES_URL"));
    PgVectorEmbeddingStore store =
        PgVectorEmbeddingStore.datasourceBuilder()
            .datasource(database)
            .table("numbers")
            .dimension(2)
            .build();
    Embedding vector = Embedding.from(new float[] {1, 0});
    store.add(vector, TextSegment.from("m1", new Metadata().put("a", 1L)));
    Object saw =
        store
            .search(EmbeddingSearchRequest.builder().queryEmbedding(vector).build())
            .matches()
            .get(0)
            .embedded()
            .metadata()
            .toMap()
            .get("a");
    System.out.println("expected: a number\nsaw: a " + saw.getClass().getSimpleName());
    System.exit(saw instanceof Number ? 1 : 0);
  }
}
