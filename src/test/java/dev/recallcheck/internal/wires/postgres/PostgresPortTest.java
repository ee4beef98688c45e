package dev.recallcheck.internal.wires.postgres;

import static dev.recallcheck.internal.launch.ServerFixtures.eventually;
import static dev.recallcheck.internal.servers.postgres.Jdbc.POSTGRES;
import static dev.recallcheck.internal.servers.postgres.Jdbc.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Exchange.Action;
import dev.recallcheck.internal.gate.GatedServer;
import dev.recallcheck.internal.gate.Port;
import dev.recallcheck.internal.gate.Traffic.Fate;
import dev.recallcheck.internal.launch.ServerFixtures;
import dev.recallcheck.internal.launch.Sockets;
import dev.recallcheck.internal.servers.postgres.Jdbc;
import java.io.StringReader;
import java.io.StringWriter;
import java.net.Socket;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

class PostgresPortTest {
  private static final String SIMPLE = "preferQueryMode=simple";
  private static final String EXTENDED = "preferQueryMode=extended";

  @RegisterExtension final GatedServer setup = new GatedServer(POSTGRES);

  private Connection direct;
  private Port port;

  @BeforeEach
  void makeATable() throws Exception {
    direct = connect(ServerFixtures.port(setup.server()), "");
    run(direct, "CREATE TABLE t (id int PRIMARY KEY, body text)");
    port = setup.port();
  }

  private Connection connect(int number, String options) throws SQLException {
    return setup.closing(Jdbc.connect(setup.server().url(number), options));
  }

  private Connection inTransaction(String options) throws SQLException {
    Connection client = connect(port.number(), options);
    client.setAutoCommit(false);
    return client;
  }

  private void decide(Action action, Fate fate) {
    setup.traffic.onAdmit = exchange -> exchange.action() == action ? fate : Fate.FORWARD;
  }

  @Test
  void eachStatementIsAMoveThatShowsItsValues() throws Exception {
    Connection client = inTransaction("prepareThreshold=1");
    assertThat(client.isValid(5)).isTrue();
    client.rollback();
    for (int id = 1; id <= 2; id++) {
      run(client, "INSERT INTO t\n  VALUES (?, ?) -- a row", id, "é" + id);
    }
    assertThat(run(client, "SELECT body FROM t ORDER BY id")).containsExactly("é1", "é2");
    client.commit();
    assertThat(setup.traffic.moves())
        .extracting(move -> move.request() + " -> " + move.reply())
        .containsExactly(
            "BEGIN; INSERT INTO t VALUES (1, 'é1') -> INSERT 0 1",
            "INSERT INTO t VALUES (2, 'é2') -> INSERT 0 1",
            "SELECT body FROM t ORDER BY id -> 2 rows: ('é1') ('é2')",
            "COMMIT -> COMMIT");
    assertThat(setup.traffic.moves().get(3).continues(setup.traffic.moves().get(0))).isTrue();
  }

  @Test
  void aPipelineStopsAtItsFirstErrorAndTheSessionGoesOn() throws Exception {
    Connection client = connect(port.number(), "");
    try (PreparedStatement insert = client.prepareStatement("INSERT INTO t VALUES (?)")) {
      for (int id : List.of(1, 2, 2, 3, 4)) {
        insert.setInt(1, id);
        insert.addBatch();
      }
      assertThatThrownBy(insert::executeBatch).hasMessageContaining("duplicate key");
    }
    assertThat(setup.traffic.moves())
        .extracting(Exchange::ending)
        .containsExactly(Exchange.Ending.DONE, Exchange.Ending.DONE, Exchange.Ending.REJECTED);
    assertThat(run(client, "SELECT id FROM t")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {SIMPLE, EXTENDED})
  void aRefusalAbortsTheTransaction(String mode) throws Exception {
    Connection client = inTransaction(mode);
    run(client, "INSERT INTO t VALUES (1)");
    decide(Action.READ, Fate.REFUSE);
    assertThatThrownBy(() -> run(client, "SELECT * FROM t")).hasMessage("ERROR: out of memory");
    assertThatThrownBy(() -> run(client, "DELETE FROM t")).hasMessageContaining("is aborted");
    client.rollback();
    run(client, "INSERT INTO t VALUES (2)");
    client.commit();
    assertThat(run(direct, "SELECT id FROM t")).containsExactly("2");
  }

  @Test
  void aCommitWhoseReplyIsDroppedHasTakenEffect() throws Exception {
    Connection client = inTransaction("");
    decide(Action.COMMIT, Fate.DROP_REPLY);
    run(client, "INSERT INTO t VALUES (1)");
    assertThatThrownBy(client::commit).isInstanceOf(SQLException.class);
    assertThat(run(direct, "SELECT id FROM t")).containsExactly("1");
  }

  @Test
  void aClientLearnsOfADroppedCommitOnlyOnceItsLocksAreFree() throws Exception {
    decide(Action.COMMIT, Fate.DROP_REQUEST);
    for (int round = 0; round < 10; round++) {
      Connection client = inTransaction("");
      run(client, "SELECT pg_advisory_xact_lock(1); INSERT INTO t VALUES (1)");
      assertThatThrownBy(client::commit).isInstanceOf(SQLException.class);
      assertThat(run(direct, "SELECT pg_try_advisory_xact_lock(1)")).containsExactly("t");
    }
    assertThat(run(direct, "SELECT id FROM t")).isEmpty();
  }

  @Test
  void aStatementTellsWhileItWaitsForALock() throws Exception {
    Connection holder = inTransaction("");
    Connection waiter = connect(port.number(), "");
    run(holder, "INSERT INTO t VALUES (1)");
    var waiting = new FutureTask<>(() -> run(waiter, "INSERT INTO t VALUES (1) RETURNING id"));
    new Thread(waiting).start();
    eventually("it has been sent", () -> setup.traffic.moves().size() == 2);
    Exchange insert = setup.traffic.moves().get(1);
    eventually("it waits", insert::waitsForLock);
    holder.rollback();
    assertThat(insert.waitsForLock()).isFalse();
    assertThat(waiting.get()).containsExactly("1");
    assertThat(insert.reply()).isEqualTo("waits for a lock, then ('1')");
  }

  @Test
  void copyNotificationsAndCancellingPassThrough() throws Exception {
    Connection client = connect(port.number(), "");
    PGConnection own = client.unwrap(PGConnection.class);
    CopyManager copy = own.getCopyAPI();
    StringWriter copied = new StringWriter();
    assertThatThrownBy(() -> copy.copyIn("COPY t FROM STDIN", new StringReader("x\n")))
        .hasMessageContaining("invalid input");
    copy.copyIn("COPY t FROM STDIN", new StringReader("1\ta\n"));
    copy.copyOut("COPY t TO STDOUT", copied);
    assertThat(copied).hasToString("1\ta\n");

    run(client, "LISTEN news");
    run(direct, "NOTIFY news, 'hello'");
    assertThat(own.getNotifications(20_000)[0].getParameter()).isEqualTo("hello");

    try (PreparedStatement sleep = client.prepareStatement("SELECT pg_sleep(60)")) {
      sleep.setQueryTimeout(1);
      assertThatThrownBy(sleep::execute).hasMessageContaining("canceling statement");
    }
  }

  @Test
  void eachWayToAskForTheTimeFollowsAClockMove() throws Exception {
    Connection client = connect(port.number(), "");
    run(client, "CREATE TABLE times (at timestamptz DEFAULT CURRENT_TIMESTAMP)");
    run(client, "CREATE FUNCTION f() RETURNS timestamptz LANGUAGE sql AS $$ SELECT NOW() $$");
    run(client, "CREATE FUNCTION g() RETURNS timestamptz LANGUAGE sql AS 'SELECT now()'");
    setup.server().advance(Duration.ofDays(10));
    run(client, "INSERT INTO times DEFAULT VALUES");
    for (String time :
        List.of(
            "f()",
            "g()",
            "pg_catalog.clock_timestamp()",
            "statement_timestamp ()",
            "current_timestamp(3)",
            "LOCALTIMESTAMP",
            "CURRENT_DATE")) {
      run(client, "INSERT INTO times SELECT " + time);
    }
    assertThat(run(direct, "SELECT at - now() BETWEEN '8 days' AND '11 days' FROM times"))
        .hasSize(8)
        .containsOnly("t");
  }

  @Test
  void aLayerThatDemandsTlsIsToldWhy() throws Exception {
    assertThatThrownBy(() -> connect(port.number(), "sslmode=require"))
        .hasMessageContaining("does not support SSL");
    eventually("the gate has noticed", () -> port.trouble() != null);
    assertThat(port.trouble()).contains("demands TLS");
  }

  @Test
  void aMessagePastTheLimitStopsTheCheck() throws Exception {
    try (var raw = new Socket(Sockets.LOOPBACK, port.number())) {
      new PostgresClient(raw, new Login("postgres", "", "postgres")).query("");
      raw.getOutputStream().write(new byte[] {'Q', 0x7f, 0, 0, 0});
      eventually("the gate has stopped", () -> setup.traffic.events().contains("overflowed"));
    }
    assertThat(port.trouble()).contains("more than 64 MB");
  }

  @Test
  void largeIntegersInBinaryFormAreShownAsNumbers() throws Exception {
    Connection client = connect(port.number(), "");
    String sql = "SELECT ?, ?, ?, ? FROM t";
    run(
        client,
        sql,
        Integer.MAX_VALUE,
        1_798_710_518_123_456_789L,
        -7_046_029_254_386_353_131L,
        "8 bytes.");

    assertThat(setup.traffic.moves())
        .extracting(move -> move.request())
        .containsExactly(
            "SELECT 2147483647, 1798710518123456789, -7046029254386353131, '8 bytes.' FROM t");
  }
}
