import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.chroma.ChromaApiVersion;
import dev.langchain4j.store.embedding.chroma.ChromaEmbeddingStore;
import dev.langchain4j.store.embedding.filter.Filter;
import dev.langchain4j.store.embedding.filter.comparison.IsEqualTo;

/** A filter for 1.5 finds a segment whose value is 1, which the same filter rejects in Java. */
class FractionalFilter {
  public static void main(String[] args) {
    ChromaEmbeddingStore store =
        ChromaEmbeddingStore.builder()
            .apiVersion(ChromaApiVersion.V2)
            .baseUrl(System.getProperty("chroma.url"))
            .collectionName("fractional-filter")
            .build();
    Embedding vector = Embedding.from(new float[] {1, 0});
    Metadata metadata = new Metadata().put("b", 1);
    store.add(vector, TextSegment.from("m1", metadata));
    Filter filter = new IsEqualTo("b", 1.5);
    int saw =
        store
            .search(EmbeddingSearchRequest.builder().queryEmbedding(vector).filter(filter).build())
            .matches()
            .size();
    System.out.println("expected: no match, as filter.test gives " + filter.test(metadata));
    System.out.println("saw: " + saw + " match");
    System.exit(saw == 1 ? 0 : 1);
  }
}
