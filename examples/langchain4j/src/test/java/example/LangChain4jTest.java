package example;

import dev.recallcheck.RecallCheck;
import org.junit.jupiter.api.Test;

class LangChain4jTest {
  @Test
  void chatMemoryHasNoNewFinding() {
    Search.assertHolds(
        RecallCheck.conversation(RedisChat::new)
            .named("langchain4j-chat")
            .contract("contracts/chat.yaml"));
  }

  @Test
  void embeddingStoreHasNoNewFinding() {
    Search.assertHolds(
        RecallCheck.longTerm(ChromaRecords::new)
            .named("langchain4j-embeddings")
            .contract("contracts/embeddings.yaml"));
  }
}
