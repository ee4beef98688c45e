package dev.recallcheck.internal.servers.postgres;

import dev.recallcheck.internal.launch.Sockets;
import dev.recallcheck.internal.wires.postgres.Login;
import dev.recallcheck.internal.wires.postgres.PostgresClient;
import dev.recallcheck.internal.wires.postgres.PostgresError;
import dev.recallcheck.internal.wires.postgres.PostgresWire;
import dev.recallcheck.internal.wires.postgres.SqlClock;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Our own session with a server, which is opened anew if it has been lost. Thread-safe. */
final class ControlSession implements PostgresWire.Backends, AutoCloseable {
  private static final Duration END_LIMIT = Duration.ofSeconds(5);
  private static final long PAUSE_NANOS = 200_000;

  /** Opens a connection to the server. */
  interface Connector {
    Socket connect() throws IOException;
  }

  private final Connector connector;
  private final Login login;
  private @Nullable PostgresClient client;
  private long aheadMillis;

  ControlSession(Connector connector, Login login) {
    this.connector = connector;
    this.login = login;
  }

  /** Runs statements that may as well be run twice, and gives their rows. */
  synchronized List<List<String>> query(String sql) throws IOException {
    boolean old = client != null;
    try {
      return client().query(sql);
    } catch (PostgresError e) {
      throw e;
    } catch (IOException e) {
      close();
      if (old) {
        return query(sql);
      }
      throw e;
    }
  }

  /** The first column of each row. */
  List<String> column(String sql) throws IOException {
    return query(sql).stream().map(row -> row.get(0)).toList();
  }

  private PostgresClient client() throws IOException {
    if (client == null) {
      Socket socket = connector.connect();
      try {
        socket.setSoTimeout(Sockets.REPLY_MILLIS);
        client = new PostgresClient(socket, login);
      } catch (IOException e) {
        socket.close();
        throw e;
      }
    }
    return client;
  }

  String version() throws IOException {
    return column("SELECT split_part(current_setting('server_version'), ' ', 1)").get(0);
  }

  synchronized void advance(Duration by) throws IOException {
    aheadMillis += by.toMillis();
    query(SqlClock.setting(aheadMillis));
  }

  synchronized void resetClock() throws IOException {
    if (aheadMillis != 0) {
      advance(Duration.ofMillis(-aheadMillis));
    }
  }

  @Override
  public boolean waitsForLock(int backend) {
    return hasRows(
        "SELECT WHERE pg_blocking_pids(%1$d) || pg_safe_snapshot_blocking_pids(%1$d) <> '{}'"
            .formatted(backend));
  }

  @Override
  public void end(int backend) {
    endAll("pid = " + backend + " AND datname = current_database()");
  }

  /** Ends the other sessions that meet a condition on {@code pg_stat_activity}. */
  void endAll(String condition) {
    String sql =
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid <> pg_backend_pid() AND "
            + condition;
    long deadline = System.nanoTime() + END_LIMIT.toNanos();
    while (hasRows(sql) && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  /** A server that is gone has neither backends nor locks. */
  private boolean hasRows(String sql) {
    try {
      return !query(sql).isEmpty();
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public synchronized void close() {
    try (PostgresClient unused = client) {
      client = null;
    } catch (IOException ignored) {
      // It had been lost already.
    }
  }
}
