package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.launch.ServerFixtures;
import dev.recallcheck.stores.ChromaLongTermMemory;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.containers.GenericContainer;

@Tag("docker")
class DockerCheckTest {
  @TempDir Path reports;

  private void assertSurvives(Check<?> check) {
    Result result = check.faults("restart", "kill").seed(1).scenarios(24).reportsIn(reports).run();

    assertThat(result.holds()).as("%s", result).isTrue();
    assertThat(result.toString())
        .contains("Docker")
        .containsPattern("faults: restart \\d+, kill \\d+");
  }

  @Test
  void redisPassesACheckThatRestartsAndKillsItsContainer() {
    assertSurvives(RecallCheck.conversation(ListMemory::new).on(Server.redis().inDocker()));
  }

  @Test
  void aUsersContainerStandsInForRedis() {
    String image =
        System.getenv()
            .getOrDefault("RECALLCHECK_REDIS_IMAGE", ServerFixtures.REDIS.distribution().image());
    Server own = Server.redis().in(() -> new GenericContainer<>(image).withExposedPorts(6379));

    assertSurvives(RecallCheck.conversation(ListMemory::new).on(own));
  }

  @Test
  void chromaPassesACheckThatRestartsAndKillsItsContainer() {
    assertSurvives(
        RecallCheck.longTerm(
                c -> new ChromaLongTermMemory(c.host(), c.port(), c.namespace(), c.embedder()))
            .on(Server.chroma().inDocker()));
  }
}
