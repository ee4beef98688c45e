import dev.recallcheck.RecallCheck;
import dev.recallcheck.Server;
import org.junit.jupiter.api.Test;

class MemoryTest {
  @Test
  void memoryHolds() {
    RecallCheck.{{entry}}(MemoryAdapter::new)
        .on(Server.redis())
        .contract("models/memory.yaml")
        .stopAtFirstFinding()
        .assertHolds();
  }
}
