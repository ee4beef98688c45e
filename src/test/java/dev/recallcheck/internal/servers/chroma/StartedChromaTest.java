package dev.recallcheck.internal.servers.chroma;

import static dev.recallcheck.internal.launch.ServerFixtures.CHROMA;
import static dev.recallcheck.internal.launch.ServerFixtures.COLLECTIONS;
import static dev.recallcheck.internal.launch.ServerFixtures.chroma;
import static dev.recallcheck.internal.launch.ServerFixtures.fill;
import static dev.recallcheck.internal.launch.ServerFixtures.listening;
import static dev.recallcheck.internal.launch.ServerFixtures.metadata;
import static dev.recallcheck.internal.launch.ServerFixtures.port;
import static dev.recallcheck.internal.launch.ServerFixtures.process;
import static dev.recallcheck.internal.launch.ServerFixtures.start;
import static dev.recallcheck.internal.launch.ServerFixtures.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.launch.Environment;
import dev.recallcheck.internal.launch.LiveServer;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartedChromaTest {
  private static LiveServer server;

  @BeforeAll
  static void startServer() {
    server = start(process(CHROMA));
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @BeforeEach
  void cleanServer() {
    server.clean();
  }

  @Test
  void recordsSurviveARestartAndAKill() throws IOException {
    String collection = fill(server, COLLECTIONS, "{'k':1}");
    server.restart();
    server.kill();
    assertThat(metadata(server, collection)).isEqualTo("[{'k':1}]");
  }

  @Test
  void cleanRemovesEveryTenantDatabaseAndCollection() throws IOException {
    // Making any of these a second time fails unless it is gone.
    for (int scenario = 0; scenario < 2; scenario++) {
      chroma(server, "POST", "/tenants", "{'name':'acme'}");
      chroma(server, "POST", "/tenants/acme/databases", "{'name':'memories'}");
      fill(server, "/tenants/acme/databases/memories/collections", "{'k':1}");
      fill(server, COLLECTIONS, "{'k':1}");
      server.clean();
      server.kill();
    }
  }

  @Test
  void listMetadataDoesNotOutliveAClean() throws IOException {
    fill(server, COLLECTIONS, "{'tags':['old']}");
    chroma(server, "DELETE", COLLECTIONS + "/notes", "");
    server.clean();
    assertThat(metadata(server, fill(server, COLLECTIONS, "{'k':1}"))).isEqualTo("[{'k':1}]");
  }

  @Test
  void theProcessIsReplacedEverySoOften() throws IOException {
    int first = port(server);
    for (int i = 0; i < StartedChroma.CLEANS_PER_PROCESS && port(server) == first; i++) {
      server.clean();
    }
    assertThat(port(server)).isNotEqualTo(first);
    assertThat(listening(first)).isFalse();
  }

  @Test
  void theUsersChromaSettingsDoNotReachIt(@TempDir Path theirData) throws IOException {
    Environment environment =
        with(Environment.current(), "CHROMA_PERSIST_PATH", theirData.toString());
    try (LiveServer ours = CHROMA.open(process(CHROMA), line -> {}, environment)) {
      fill(ours, COLLECTIONS, "{'k':1}");
      assertThat(theirData).isEmptyDirectory();
    }
  }
}
