package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.ConflictException;
import dev.recallcheck.adapter.Context;
import java.sql.Connection;
import java.sql.SQLException;

/** A variant without the lock, which is correct under {@code conflicts: true}. */
public class SerializableLayer extends PostgresLayer {
  public SerializableLayer(Context context) {
    super(context);
  }

  @Override
  protected void lock(Connection connection, String user, String session) throws SQLException {
    run(connection, "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE");
  }

  @Override
  protected <T> T transaction(Work<T> work) throws SQLException {
    try {
      return super.transaction(work);
    } catch (SQLException e) {
      // These are a serialisation failure and a deadlock, after which nothing has changed.
      if ("40001".equals(e.getSQLState()) || "40P01".equals(e.getSQLState())) {
        throw new ConflictException(e);
      }
      throw e;
    }
  }

  /** It repeats such a transaction, and so is correct without that key. */
  public static class Retrying extends SerializableLayer {
    public Retrying(Context context) {
      super(context);
    }

    @Override
    protected <T> T transaction(Work<T> work) throws SQLException {
      while (true) {
        try {
          return super.transaction(work);
        } catch (ConflictException ignored) {
          // Another writer got through, so all end in time.
        }
      }
    }
  }
}
