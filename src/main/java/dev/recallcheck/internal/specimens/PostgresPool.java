package dev.recallcheck.internal.specimens;

import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import javax.sql.ConnectionEvent;
import javax.sql.ConnectionEventListener;
import org.postgresql.ds.PGPooledConnection;
import org.postgresql.ds.PGSimpleDataSource;

/** Reuses connections. Unlike a full pool, it has no thread and sends nothing by itself. */
@SuppressWarnings("serial")
public final class PostgresPool extends PGSimpleDataSource implements AutoCloseable {
  private final Deque<Connection> all = new ConcurrentLinkedDeque<>();
  private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();

  public PostgresPool(URI url) {
    setUrl(jdbcUrl(url) + "&sslmode=disable&assumeMinServerVersion=10");
  }

  /** JDBC's form of an address, which has the user after the database. */
  public static String jdbcUrl(URI url) {
    return "jdbc:postgresql://%s:%s%s?user=%s"
        .formatted(url.getHost(), url.getPort(), url.getRawPath(), url.getRawUserInfo());
  }

  @Override
  public Connection getConnection() throws SQLException {
    Connection connection = idleOrNew();
    PGPooledConnection lent = new PGPooledConnection(connection, true);
    lent.addConnectionEventListener(
        new ConnectionEventListener() {
          @Override
          public void connectionClosed(ConnectionEvent event) {
            idle.push(connection);
          }

          @Override
          public void connectionErrorOccurred(ConnectionEvent event) {
            // The driver closes a connection that has broken, and others are still of use.
          }
        });
    return lent.getConnection();
  }

  private Connection idleOrNew() throws SQLException {
    for (Connection spare = idle.poll(); spare != null; spare = idle.poll()) {
      if (!spare.isClosed()) {
        return spare;
      }
    }
    Connection fresh = super.getConnection();
    all.add(fresh);
    return fresh;
  }

  @Override
  public void close() throws SQLException {
    for (Connection connection : all) {
      connection.close();
    }
  }
}
