package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.ConflictException;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The mistakes that are planted in the PostgreSQL layer, one in each specimen. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
enum PostgresSpecimen {
  UNLOCKED_READ(
      "Append reads and writes back in one READ COMMITTED transaction, with no lock",
      context ->
          new Rewriting(context) {
            @Override
            protected void lock(Connection connection, String user, String session) {}
          }),

  DELETE_THEN_INSERT(
      "Replace deletes and inserts without a transaction",
      context ->
          new PostgresLayer(context) {
            @Override
            public void replace(String user, String session, List<Message> messages)
                throws SQLException {
              try (Connection connection = pool.getConnection()) {
                overwrite(connection, user, session, messages);
              }
            }
          }),

  MAX_PLUS_ONE(
      "Writers number their messages from MAX(seq) + 1, and trust the key instead of a lock",
      context ->
          new PostgresLayer(context) {
            @Override
            protected void lock(Connection connection, String user, String session) {}

            @Override
            protected PreparedStatement prepare(Connection connection, String sql, Object... values)
                throws SQLException {
              return super.prepare(
                  connection, sql.startsWith("INSERT") ? numberingItsRows(sql) : sql, values);
            }
          }),

  FOR_UPDATE_ON_NOTHING(
      "Writers lock the rows with FOR UPDATE, and a new conversation has none",
      context ->
          new Rewriting(context) {
            @Override
            protected void lock(Connection connection, String user, String session)
                throws SQLException {
              String sql = "SELECT FROM %s WHERE user_id = ? AND session_id = ? FOR UPDATE";
              run(connection, sql, user, session);
            }
          }),

  LOCK_ORDER(
      "Clear locks the user and then the conversation, and other writes the other way round",
      LockingInTwoOrders::new),

  SWALLOWED_FAILURE(
      "Append swallows the serialisation failure of its transaction", SwallowingFailures::new),

  COMMIT_RETRIED(
      "A transaction is repeated when its connection breaks, even at COMMIT",
      context ->
          new PostgresLayer(context) {
            @Override
            protected <T> T transaction(Work<T> work) throws SQLException {
              try {
                return super.transaction(work);
              } catch (SQLException e) {
                if (!String.valueOf(e.getSQLState()).startsWith("08")) {
                  throw e;
                }
                return super.transaction(work);
              }
            }
          }),

  NO_ROLLBACK(
      "A connection is used again while its transaction is still aborted", NeverRollingBack::new),

  ORDER_BY_TIME(
      "Messages are ordered by a timestamp, which those of one transaction share",
      editing(
          sql ->
              sql.startsWith("SELECT body")
                  ? sql.replace("ORDER BY seq", "ORDER BY created_at")
                  : sql.replace(
                      "PRIMARY KEY", "created_at timestamptz DEFAULT now(), PRIMARY KEY"))),

  LIKE_UNESCAPED(
      "A read matches the session with LIKE, and does not escape the id",
      editing(
          sql ->
              sql.startsWith("SELECT body")
                  ? sql.replace("session_id = ?", "session_id LIKE ? ESCAPE ''")
                  : sql)),

  WHERE_WITHOUT_USER(
      "The DELETE of a clear or a replace names the session, but not the user",
      context ->
          new PostgresLayer(context) {
            @Override
            protected PreparedStatement prepare(Connection connection, String sql, Object... values)
                throws SQLException {
              return sql.startsWith("DELETE") && sql.endsWith("session_id = ?")
                  ? super.prepare(
                      connection,
                      sql.replace("user_id = ? AND ", ""),
                      Arrays.copyOfRange(values, 1, values.length))
                  : super.prepare(connection, sql, values);
            }
          }),

  UNLOGGED_TABLE(
      "The table is UNLOGGED, so PostgreSQL empties it after a crash",
      editing(sql -> sql.replace("CREATE TABLE", "CREATE UNLOGGED TABLE"))),

  EXPIRED_REVIVED(
      "An append extends the life of all rows, also of those that have expired",
      editing(sql -> sql.startsWith("UPDATE") ? sql.replace(" AND expires_at > now()", "") : sql));

  final Target target;

  PostgresSpecimen(String about, Function<Context, PostgresLayer> layer) {
    Adapter.Factory<?> factory = PostgresLayer.factory(layer);
    this.target = PostgresLayer.TARGET.specimen(this, about, factory);
  }

  private static Function<Context, PostgresLayer> editing(UnaryOperator<String> edit) {
    return context ->
        new PostgresLayer(context) {
          @Override
          protected PreparedStatement prepare(Connection connection, String sql, Object... values)
              throws SQLException {
            return super.prepare(connection, edit.apply(sql), values);
          }
        };
  }

  private static String numberingItsRows(String insert) {
    return """
        INSERT INTO %1$s (seq, user_id, session_id, role, body, expires_at)
        SELECT row_number() OVER () + (SELECT coalesce(max(seq), 0) FROM %1$s), * FROM ("""
        + insert.substring(insert.indexOf("VALUES"))
        + ") AS added";
  }

  /** Its append writes the whole conversation anew, which is right as long as the lock holds. */
  private static class Rewriting extends PostgresLayer {
    Rewriting(Context context) {
      super(context);
    }

    @Override
    public void append(String user, String session, List<Message> messages) throws SQLException {
      transaction(
          connection -> {
            lock(connection, stored(user), stored(session));
            List<Message> all = new ArrayList<>(read(connection, user, session));
            all.addAll(messages);
            overwrite(connection, user, session, all);
            return true;
          });
    }
  }

  /** The user's lock stands for one on a quota, which each write changes. */
  private static final class LockingInTwoOrders extends PostgresLayer {
    private static final String LOCK_USER = "SELECT pg_advisory_xact_lock(hashtext(?))";

    LockingInTwoOrders(Context context) {
      super(context);
    }

    @Override
    protected void lock(Connection connection, String user, String session) throws SQLException {
      run(connection, "SELECT pg_advisory_xact_lock(hashtext(?), hashtext(?))", user, session);
      run(connection, LOCK_USER, user);
    }

    @Override
    public void clear(String user, String session) throws SQLException {
      transaction(
          connection -> {
            run(connection, LOCK_USER, stored(user));
            lock(connection, stored(user), stored(session));
            overwrite(connection, user, session, List.of());
            return true;
          });
    }
  }

  private static final class SwallowingFailures extends SerializableLayer.Retrying {
    private final SerializableLayer withoutRetry;

    SwallowingFailures(Context context) {
      super(context);
      this.withoutRetry = new SerializableLayer(context);
    }

    @Override
    public void append(String user, String session, List<Message> messages) throws SQLException {
      try {
        withoutRetry.append(user, session, messages);
      } catch (ConflictException ignored) {
        // The mistake: the caller never learns that the messages were rolled back.
      }
    }

    @Override
    public void close() throws SQLException {
      withoutRetry.close();
      super.close();
    }
  }

  /** It keeps its connections for writing itself, and drops only those that are closed. */
  private static final class NeverRollingBack extends PostgresLayer {
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();

    NeverRollingBack(Context context) {
      super(context);
    }

    @Override
    protected <T> T transaction(Work<T> work) throws SQLException {
      Connection spare = idle.poll();
      Connection connection = spare != null ? spare : pool.getConnection();
      try {
        connection.setAutoCommit(false);
        T result = work.on(connection);
        connection.commit();
        return result;
      } finally {
        if (!connection.isClosed()) {
          idle.push(connection);
        }
      }
    }
  }
}
