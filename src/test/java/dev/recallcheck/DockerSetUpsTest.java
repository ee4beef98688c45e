package dev.recallcheck;

import static dev.recallcheck.internal.launch.ServerFixtures.REDIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.dockerjava.api.DockerClient;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.Servers;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.AbstractWaitStrategy;
import redis.clients.jedis.Jedis;

/** Images with a command of their own, and a check that itself runs in a container's network. */
@Tag("docker")
class DockerSetUpsTest {
  private static final String IMAGE =
      Objects.requireNonNullElse(System.getenv("RECALLCHECK_REDIS_IMAGE"), "redis:8.8.0");

  @TempDir Path reports;
  private final GenericContainer<?> job = new GenericContainer<>(IMAGE);
  private String derived = "";

  @BeforeEach
  void start() {
    job.withCommand("sleep", "600").setWaitStrategy(new NoWait());
    job.start();
  }

  @AfterEach
  void stop() {
    job.stop();
    if (!derived.isEmpty()) {
      job.getDockerClient().removeImageCmd(derived).withForce(true).exec();
    }
  }

  private LiveServer startImageThatRuns(String... command) {
    DockerClient docker = job.getDockerClient();
    derived = "recallcheck-derived:test";
    String id = docker.createContainerCmd(IMAGE).withEntrypoint("").withCmd(command).exec().getId();
    docker.commitCmd(id).withRepository("recallcheck-derived").withTag("test").exec();
    docker.removeContainerCmd(id).exec();
    return Servers.start(
        new ServerSpec(REDIS, ServerSpec.Launch.DOCKER, null, new ServerSpec.Image(derived), true),
        line -> {});
  }

  @ParameterizedTest
  @ValueSource(strings = {"sh,-c,exec redis-server --hz 17 $REDIS_ARGS", "redis-server,--hz,17"})
  void anImageKeepsWhatItsOwnCommandSetsUpAlsoAfterARestart(String command) throws IOException {
    try (LiveServer server = startImageThatRuns(command.split(","))) {
      server.restart();
      try (Socket socket = server.connect();
          Jedis redis = new Jedis("127.0.0.1", socket.getPort())) {
        assertThat(redis.configGet("hz")).containsEntry("hz", "17");
      }
    }
  }

  @Test
  void anImageWhoseCommandIgnoresOurArgumentsIsRefused() {
    assertThatThrownBy(() -> startImageThatRuns("sh", "-c", "exec redis-server --hz 17").close())
        .hasMessageContaining("ignores our arguments");
  }

  /** Entering the container's network needs root. */
  private Commands.Ran checkFromTheJob(String engineHost) throws Exception {
    ProcessBuilder check =
        Commands.inNewJvm(
            "check",
            "redis",
            "--runtime",
            "docker",
            "--scenarios",
            "3",
            "--out",
            reports.toString());
    Long pid = job.getContainerInfo().getState().getPidLong();
    check.command().addAll(0, List.of("nsenter", "--net", "--target", String.valueOf(pid)));
    check.environment().put("TESTCONTAINERS_HOST_OVERRIDE", engineHost);
    return Commands.run(check);
  }

  @Test
  void theServerIsReachedAtTheHostThatTestcontainersNames() throws Exception {
    String gateway =
        job.getContainerInfo().getNetworkSettings().getNetworks().get("bridge").getGateway();
    Commands.Ran ran = checkFromTheJob(gateway);
    assertThat(ran.exit()).as(ran.err()).isZero();
  }

  @Test
  void aPortThatIsOutOfReachIsExplained() throws Exception {
    Commands.Ran ran = checkFromTheJob("127.0.0.1");
    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.err()).contains("TESTCONTAINERS_HOST_OVERRIDE");
  }

  /** The job listens on no port. */
  private static final class NoWait extends AbstractWaitStrategy {
    @Override
    protected void waitUntilReady() {}
  }
}
