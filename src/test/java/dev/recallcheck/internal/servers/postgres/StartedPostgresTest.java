package dev.recallcheck.internal.servers.postgres;

import static dev.recallcheck.internal.servers.postgres.Jdbc.POSTGRES;
import static dev.recallcheck.internal.servers.postgres.Jdbc.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.GatedServer;
import dev.recallcheck.internal.launch.Environment;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerFixtures;
import dev.recallcheck.internal.launch.ServerSpec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class StartedPostgresTest {
  @RegisterExtension final GatedServer setup = new GatedServer(POSTGRES);

  @Test
  void cleaningRemovesAllThatALayerCanMake() throws Exception {
    LiveServer server = setup.server();
    String[] making = {
      "CREATE SCHEMA own",
      "CREATE TYPE mood AS ENUM ('good')",
      "CREATE EXTENSION IF NOT EXISTS vector",
      "CREATE TABLE t (v vector(2), m mood)",
      "CREATE ROLE tenant",
      "GRANT CREATE ON SCHEMA own TO tenant",
      "CREATE DATABASE other",
      "SET ROLE tenant; CREATE TABLE own.u (); RESET ROLE",
      "ALTER DATABASE postgres SET search_path = own"
    };
    run(server, making);
    server.advance(Duration.ofDays(1));
    Connection left = setup.closing(Jdbc.connect(server.url(ServerFixtures.port(server)), ""));
    run(left, "BEGIN; LOCK public.t");
    server.clean();
    assertThat(run(server, "SELECT recallcheck.now() = now()")).containsExactly("t");
    run(server, making);
  }

  @Test
  void rowLevelSecurityHoldsForTheLayer() throws Exception {
    assertThat(
            run(
                setup.server(),
                "CREATE TABLE t AS SELECT 1",
                "ALTER TABLE t ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY",
                "TABLE t"))
        .isEmpty();
  }

  @Test
  void aRestartKeepsAllAndAKillAllThatWasLogged() throws Exception {
    LiveServer server = setup.server();
    run(server, "CREATE TABLE t AS SELECT 'logged'", "CREATE UNLOGGED TABLE u AS SELECT 'not'");
    server.advance(Duration.ofDays(1));
    setup.closing(Jdbc.connect(server.url(ServerFixtures.port(server)), ""));
    server.restart();
    assertThat(run(server, "TABLE t UNION ALL TABLE u")).containsExactly("logged", "not");
    server.kill();
    assertThat(run(server, "TABLE t UNION ALL TABLE u")).containsExactly("logged");
    assertThat(run(server, "SELECT recallcheck.now() - now()")).containsExactly("1 day");
  }

  @Test
  void aServerThatWillNotStartSaysWhy(@TempDir Path folder) throws Exception {
    ServerFixtures.script(folder.resolve("postgres"), "exit 1");
    ServerFixtures.script(folder.resolve("initdb"), "echo 'no room for a cluster'; exit 1");
    ServerFixtures.script(folder.resolve("pg_config"), "echo " + folder);
    Files.createFile(Files.createDirectory(folder.resolve("extension")).resolve("vector.control"));
    Environment broken =
        ServerFixtures.with(Environment.current(), "PATH", folder + ":" + System.getenv("PATH"));
    assertThatThrownBy(() -> POSTGRES.open(ServerSpec.of(POSTGRES), line -> {}, broken))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("PostgreSQL did not start", "no room for a cluster");
  }
}
