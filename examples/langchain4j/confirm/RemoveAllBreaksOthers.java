import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.chroma.ChromaApiVersion;
import dev.langchain4j.store.embedding.chroma.ChromaEmbeddingStore;

/** After removeAll on one store, every other store on that collection fails. */
class RemoveAllBreaksOthers {
  public static void main(String[] args) {
    ChromaEmbeddingStore first = open();
    open().removeAll();
    System.out.println("expected: no matches");
    try {
      EmbeddingSearchRequest request =
          EmbeddingSearchRequest.builder()
              .queryEmbedding(Embedding.from(new float[] {1, 0}))
              .build();
      System.out.println("saw: " + first.search(request).matches());
    } catch (RuntimeException e) {
      System.out.println("saw: " + e);
      System.exit(e.getMessage().contains("does not exist") ? 0 : 1);
    }
    System.exit(1);
  }

  static ChromaEmbeddingStore open() {
    return ChromaEmbeddingStore.builder()
        .apiVersion(ChromaApiVersion.V2)
        .baseUrl(System.getProperty("chroma.url"))
        .collectionName("remove-all")
        .build();
  }
}
