package example;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.RecallCheck;
import java.nio.file.Path;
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

  /** The contract above rules this race out, so its report is replayed under the defaults. */
  @Test
  void oneOfTwoStoresBuiltAtOnceStillFails() {
    Path report = Path.of("shrink-reports/racing/error-e0ff.json");
    assertThatThrownBy(() -> RecallCheck.longTerm(ChromaRecords::new).assertFixed(report))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("already exists");
  }
}
