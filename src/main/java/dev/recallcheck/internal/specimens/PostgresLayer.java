package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.stores.PostgresConversationMemory;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Function;

/** The correct PostgreSQL layer, set up as its contract says. Specimens override a part of it. */
public class PostgresLayer extends PostgresConversationMemory {
  public static final int WINDOW = 20;
  public static final Duration TTL = Duration.ofHours(1);

  static final Target TARGET =
      Target.of(
          "postgres",
          "postgres",
          "Correct conversation memory on PostgreSQL",
          factory(PostgresLayer::new));

  protected final PostgresPool pool;

  public PostgresLayer(Context context) {
    this(new PostgresPool(context.url()), context.namespace() + "_messages");
  }

  private PostgresLayer(PostgresPool pool, String table) {
    super(pool, table, WINDOW, TTL);
    this.pool = pool;
  }

  /** Opens such a layer with its table. */
  public static Adapter.Factory<PostgresLayer> factory(Function<Context, PostgresLayer> layer) {
    return context -> {
      PostgresLayer opened = layer.apply(context);
      opened.createTable();
      return opened;
    };
  }

  /** Runs a statement of a subclass. */
  protected final void run(Connection connection, String sql, Object... values)
      throws SQLException {
    try (PreparedStatement statement = prepare(connection, sql, values)) {
      statement.execute();
    }
  }

  @Override
  public void close() throws SQLException {
    pool.close();
  }
}
