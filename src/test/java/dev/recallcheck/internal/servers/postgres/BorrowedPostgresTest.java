package dev.recallcheck.internal.servers.postgres;

import static dev.recallcheck.internal.servers.postgres.Jdbc.POSTGRES;
import static dev.recallcheck.internal.servers.postgres.Jdbc.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.GatedServer;
import dev.recallcheck.internal.gate.Port;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerFixtures;
import dev.recallcheck.internal.wires.postgres.Login;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BorrowedPostgresTest {
  private static final String TABLES =
      "SELECT tablename FROM pg_tables WHERE tablename !~ '^(pg|sql)_'";

  @RegisterExtension final GatedServer setup = new GatedServer(POSTGRES);

  private ControlSession admin;
  private ControlSession theirs;
  private String address;

  @BeforeEach
  void makeTheirDatabase() throws IOException {
    admin = ((PostgresServer) setup.server()).control();
    admin.query("CREATE DATABASE theirs OWNER postgres");
    Login login = new Login("postgres", "", "theirs");
    theirs = setup.closing(new ControlSession(setup.server()::connect, login));
    address = "127.0.0.1:" + ServerFixtures.port(setup.server()) + "/theirs";
  }

  @AfterEach
  void trustAgain() throws IOException {
    requireOfAnn("trust");
  }

  private void requireOfAnn(String method) throws IOException {
    String rules =
        "'host all recallcheck all password', 'host all ann all %s', 'host all all all trust'";
    String file = admin.column("SHOW hba_file").get(0);
    admin.query("COPY (SELECT unnest(ARRAY[%s])) TO '%s'".formatted(rules.formatted(method), file));
    admin.query("SELECT pg_reload_conf()");
  }

  private LiveServer borrow(String login) {
    return setup.closing(ServerFixtures.borrow(POSTGRES, "postgres://" + login + "@" + address));
  }

  private Connection layerOn(LiveServer borrowed) throws SQLException {
    Port port = setup.closing(Port.open(borrowed, setup.traffic, () -> 0));
    return setup.closing(Jdbc.connect(borrowed.url(port.number()), ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"scram-sha-256", "md5", "password"})
  void theGateLogsInForTheLayer(String method) throws Exception {
    admin.query(
        "SET password_encryption = '%s'; CREATE ROLE ann LOGIN IN ROLE postgres PASSWORD 'sé@cret?'"
            .formatted(method.equals("md5") ? method : "scram-sha-256"));
    requireOfAnn(method);
    ServerFixtures.eventually("the rules hold", this::annNeedsAPassword);
    assertThatThrownBy(() -> borrow("ann:wrong-one"))
        .hasMessageContaining("refused the user name or password")
        .hasMessageNotContaining("wrong-one");
    assertThatThrownBy(() -> borrow("ann")).hasMessageContaining("needs a password");
    LiveServer borrowed = borrow("ann:sé@cret?");
    assertThat(borrowed.description() + borrowed.url(1)).doesNotContain("cret");
    assertThat(run(layerOn(borrowed), "SELECT current_user")).containsExactly("ann");
  }

  private boolean annNeedsAPassword() {
    try (var ann = new ControlSession(setup.server()::connect, new Login("ann", "", "theirs"))) {
      ann.query("");
      return false;
    } catch (IOException e) {
      return true;
    }
  }

  @Test
  void allThatTheLayerMadeIsErasedAndNothingElse() throws Exception {
    theirs.query("CREATE SCHEMA spare; CREATE EXTENSION hstore SCHEMA spare");
    LiveServer borrowed = borrow("postgres");
    for (int scenario = 0; scenario < 2; scenario++) {
      try (Connection layer = layerOn(borrowed)) {
        run(layer, "CREATE SCHEMA IF NOT EXISTS spare; CREATE SCHEMA \"Own Things\"");
        run(layer, "CREATE TYPE pair AS (a int); CREATE EXTENSION pg_trgm");
        run(layer, "CREATE TABLE Chat (id serial PRIMARY KEY, at timestamptz DEFAULT now())");
        run(layer, "CREATE VIEW spare.recent AS TABLE chat; CREATE TEMP TABLE scratch ()");
        run(layer, "CREATE FUNCTION f(int) RETURNS int LANGUAGE sql AS 'SELECT 1'");
      }
      borrowed.clean();
    }
    borrowed.close();
    assertThat(theirs.column("SELECT nspname FROM pg_namespace WHERE nspname !~ '^pg_'"))
        .containsExactlyInAnyOrder("public", "information_schema", "spare");
    assertThat(theirs.column("SELECT extname FROM pg_extension")).containsOnly("plpgsql", "hstore");
    borrow("postgres");
  }

  @Test
  void aDatabaseWithATableIsLeftAsItIs() throws Exception {
    theirs.query("CREATE TABLE public.orders ()");
    assertThatThrownBy(() -> borrow("postgres"))
        .hasMessageContaining("is not empty (table public.orders)");
    assertThat(theirs.column(TABLES)).containsExactly("orders");
  }

  @Test
  void aSecondCheckIsRefused() {
    borrow("postgres");
    assertThatThrownBy(() -> borrow("postgres")).hasMessageContaining("in use by another check");
  }

  @Test
  void whatAnotherProgramMakesIsKeptAndStopsTheCheck() throws Exception {
    LiveServer borrowed = borrow("postgres");
    Connection layer = layerOn(borrowed);
    run(layer, "CREATE TABLE chat ()");
    theirs.query("CREATE TABLE public.orders (at timestamptz)");
    assertThatThrownBy(() -> run(layer, "CREATE TABLE IF NOT EXISTS orders ()"))
        .isInstanceOf(SQLException.class);
    assertThatThrownBy(borrowed::clean).hasMessageContaining("did not make (table public.orders)");
    borrowed.close();
    assertThat(theirs.column(TABLES)).containsExactly("orders");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          create /* a */ database other | CREATE DATABASE
          SELECT 1; ALTER ROLE postgres SET work_mem = 64 | ALTER ROLE
          DO $$ BEGIN IF true THEN EXECUTE 'CREATE USER a'; END IF; END $$ | CREATE USER
          GRANT pg_monitor TO postgres | GRANT
          REVOKE ALL ON DATABASE theirs FROM PUBLIC | REVOKE
          SELECT pg_terminate_backend(0) | PG_TERMINATE_BACKEND
          """)
  void whatAllDatabasesShareIsRefusedByName(String sql, String name) throws Exception {
    LiveServer borrowed = borrow("postgres");
    Connection layer = layerOn(borrowed);
    assertThatThrownBy(() -> run(layer, sql)).hasMessageContaining("RecallCheck refused " + name);
    assertThatThrownBy(borrowed::requireSound).hasMessageContaining(name);
    run(layer, "CREATE TABLE t (role text, copy text); ALTER TABLE t DROP role");
    run(layer, "INSERT INTO t VALUES ('; drop role a'); GRANT SELECT ON t TO PUBLIC");
  }

  @Test
  void anotherDatabaseIsOutOfReach() {
    Port port = setup.closing(Port.open(borrow("postgres"), setup.traffic, () -> 0));
    assertThatThrownBy(() -> Jdbc.connect(setup.server().url(port.number()), ""))
        .hasMessageContaining("refused a connection to another database");
  }

  @ParameterizedTest
  @CsvSource({
    "postgresql://postgres:hunter2@ADDRESS?sslmode=require, does not offer TLS",
    "postgresql://postgres:hunter2@ADDRESS?password=hunter2, something else after its ?",
    "postgresql://ADDRESS, names no user",
    "postgresql://postgres:hunter2@127.0.0.1, names no database",
    "postgresql://postgres:hunter2@ADDRESS-not, does not exist"
  })
  void aBadUrlIsExplainedWithoutItsPassword(String url, String problem) {
    assertThatThrownBy(() -> ServerFixtures.borrow(POSTGRES, url.replace("ADDRESS", address)))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(problem)
        .hasMessageNotContaining("hunter2");
  }
}
