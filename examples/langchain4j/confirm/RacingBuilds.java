import dev.langchain4j.store.embedding.chroma.ChromaApiVersion;
import dev.langchain4j.store.embedding.chroma.ChromaEmbeddingStore;
import java.util.concurrent.CompletableFuture;

/** Two stores are built at once on a new collection, and one of the builds fails. */
class RacingBuilds {
  public static void main(String[] args) {
    System.out.println("expected: two stores");
    // The first build also makes the tenant and the database.
    open("racing-builds");
    for (int round = 1; round <= 200; round++) {
      String collection = "racing-builds-" + round;
      try {
        CompletableFuture<?> other = CompletableFuture.runAsync(() -> open(collection));
        open(collection);
        other.join();
      } catch (RuntimeException e) {
        System.out.println("saw, in round " + round + ": " + e.getMessage());
        System.exit(e.getMessage().contains("already exists") ? 0 : 1);
      }
    }
    System.out.println("saw: two, in every round");
    System.exit(1);
  }

  static void open(String collection) {
    ChromaEmbeddingStore.builder()
        .apiVersion(ChromaApiVersion.V2)
        .baseUrl(System.getProperty("chroma.url"))
        .collectionName(collection)
        .build();
  }
}
