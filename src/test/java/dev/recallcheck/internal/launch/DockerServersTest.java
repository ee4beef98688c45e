package dev.recallcheck.internal.launch;

import static dev.recallcheck.internal.launch.ServerFixtures.CHROMA;
import static dev.recallcheck.internal.launch.ServerFixtures.COLLECTIONS;
import static dev.recallcheck.internal.launch.ServerFixtures.REDIS;
import static dev.recallcheck.internal.launch.ServerFixtures.chroma;
import static dev.recallcheck.internal.launch.ServerFixtures.fill;
import static dev.recallcheck.internal.launch.ServerFixtures.metadata;
import static dev.recallcheck.internal.launch.ServerFixtures.port;
import static dev.recallcheck.internal.launch.ServerFixtures.redis;
import static dev.recallcheck.internal.launch.ServerFixtures.start;
import static dev.recallcheck.internal.launch.ServerFixtures.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.dockerjava.api.model.Container;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.launch.ServerSpec.Launch;
import dev.recallcheck.internal.servers.postgres.Jdbc;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.DockerClientFactory;

@Tag("docker")
class DockerServersTest {

  private static LiveServer startInDocker(ServerType type, String image) {
    ServerSpec.Source source = image == null ? null : new ServerSpec.Image(image);
    return start(new ServerSpec(type, Launch.DOCKER, null, source, true));
  }

  /** This JVM's containers, running or not. */
  private static List<Container> containers() {
    return DockerClientFactory.lazyClient()
        .listContainersCmd()
        .withShowAll(true)
        .withLabelFilter(
            Map.of(
                DockerClientFactory.TESTCONTAINERS_SESSION_ID_LABEL,
                DockerClientFactory.SESSION_ID))
        .exec();
  }

  @AfterEach
  void noContainerIsLeft() {
    assertThat(containers()).isEmpty();
  }

  @Test
  void redisKeepsItsDataAcrossFaultsUntilItIsCleaned() throws IOException {
    try (LiveServer server = startInDocker(REDIS, null)) {
      assertThat(server.description()).contains("Redis", "Docker");
      redis(server, "SET", "due", "value", "EX", 3_600);
      redis(server, "SET", "lasting", "value");
      server.restart();
      server.advance(Duration.ofHours(1));
      server.kill();
      assertThat(redis(server, "KEYS", "*")).isEqualTo(List.of("lasting"));
      server.clean();
      assertThat(redis(server, "DBSIZE")).isEqualTo(0L);
    }
  }

  @Test
  void chromaKeepsItsDataAcrossFaultsUntilItIsCleaned() throws IOException {
    try (LiveServer server = startInDocker(CHROMA, null)) {
      String collection = fill(server, COLLECTIONS, "{'k':1}");
      server.restart();
      server.kill();
      assertThat(metadata(server, collection)).isEqualTo("[{'k':1}]");
      server.clean();
      assertThat(chroma(server, "GET", COLLECTIONS, "")).isEmpty();
    }
  }

  @Test
  void postgresKeepsItsDataAcrossFaultsUntilItIsCleaned() throws Exception {
    try (LiveServer server = startInDocker(Jdbc.POSTGRES, null)) {
      Jdbc.run(server, "CREATE TABLE t AS SELECT '[1,2]'::vector");
      server.restart();
      server.kill();
      assertThat(Jdbc.run(server, "TABLE t")).containsExactly("[1,2]");
      server.clean();
      assertThat(Jdbc.run(server, "SELECT to_regclass('t') IS NULL")).containsExactly("t");
    }
  }

  @Test
  void thePortIsPublishedOnLoopbackOnly() throws IOException {
    try (LiveServer server = startInDocker(REDIS, null)) {
      assertThat(containers().get(0).getPorts())
          .filteredOn(published -> published.getPublicPort() != null)
          .extracting(published -> published.getIp() + ":" + published.getPublicPort())
          .containsExactly("127.0.0.1:" + port(server));
    }
  }

  @Test
  void cleanReplacesAContainerThatDied() throws IOException {
    try (LiveServer server = startInDocker(CHROMA, null)) {
      fill(server, COLLECTIONS, "{'k':1}");
      DockerClientFactory.lazyClient().killContainerCmd(containers().get(0).getId()).exec();
      server.clean();
      assertThat(chroma(server, "GET", COLLECTIONS, "")).isEmpty();
    }
  }

  @Test
  void dockerComesBeforeAnInstall(@TempDir Path empty) {
    Environment environment = with(Environment.current(), "PATH", empty.toString());
    try (LiveServer server = REDIS.open(ServerSpec.of(REDIS), line -> {}, environment)) {
      assertThat(server.description()).contains("Docker");
    }
  }

  @Test
  void anImageWithoutTheServerIsExplained() {
    String image =
        Environment.current().get("RECALLCHECK_REDIS_IMAGE").orElse(REDIS.distribution().image());
    assertThatThrownBy(() -> startInDocker(CHROMA, image))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll(image, "not found");
  }
}
