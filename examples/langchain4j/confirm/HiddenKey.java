import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.chroma.ChromaApiVersion;
import dev.langchain4j.store.embedding.chroma.ChromaEmbeddingStore;

/** A metadata key that starts with "chroma:" is accepted, and does not come back. */
class HiddenKey {
  public static void main(String[] args) {
    ChromaEmbeddingStore store =
        ChromaEmbeddingStore.builder()
            .apiVersion(ChromaApiVersion.V2)
            .baseUrl(System.getProperty("chroma.url"))
            .collectionName("hidden-key")
            .build();
    Embedding vector = Embedding.from(new float[] {1, 0});
    TextSegment segment = TextSegment.from("m1", Metadata.from("chroma:document", "1"));
    store.add(vector, segment);
    TextSegment saw =
        store
            .search(EmbeddingSearchRequest.builder().queryEmbedding(vector).build())
            .matches()
            .get(0)
            .embedded();
    System.out.println("expected: " + segment + "\nsaw: " + saw);
    System.exit(saw.equals(segment) ? 1 : 0);
  }
}
