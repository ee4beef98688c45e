package dev.recallcheck.controls;

import com.zaxxer.hikari.HikariDataSource;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.LayerUnderTest.Topology;
import dev.recallcheck.internal.specimens.PostgresLayer;
import dev.recallcheck.internal.specimens.PostgresPool;
import dev.recallcheck.internal.specimens.SerializableLayer;
import dev.recallcheck.stores.PostgresConversationMemory;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** The correct layers on PostgreSQL, one for each usual way to keep writers apart. */
final class PostgresControls {
  private PostgresControls() {}

  static List<Control> all() {
    Contract usual = Contracts.packed("postgres.yaml");
    Contract refusing = Contracts.with(usual, "conflicts: true");
    Adapter.Factory<?> advisory = PostgresLayer.factory(PostgresLayer::new);
    return List.of(
        control("postgres", advisory, usual),
        new Control("postgres-shared", "postgres", advisory, usual, Topology.SHARED),
        control("hikari", PostgresControls::pooled, usual),
        control("for-update", PostgresLayer.factory(RowLocking::new), usual),
        control("serializable", PostgresLayer.factory(SerializableLayer.Retrying::new), usual),
        control("serializable-refusing", PostgresLayer.factory(SerializableLayer::new), refusing),
        control("one-statement", OneRowMemory::new, usual),
        control("version", VersionedMemory.Retrying::new, usual),
        control("version-refusing", VersionedMemory::new, refusing));
  }

  private static Control control(String name, Adapter.Factory<?> layer, Contract contract) {
    return new Control(name, "postgres", layer, contract, Topology.REPLICAS);
  }

  /** The built-in layer over HikariCP, whose settings are left as they come. */
  private static Adapter pooled(Context context) throws SQLException {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(PostgresPool.jdbcUrl(context.url()));
    PostgresConversationMemory memory =
        new PostgresConversationMemory(pool, "messages", PostgresLayer.WINDOW, PostgresLayer.TTL) {
          @Override
          public void close() {
            pool.close();
          }
        };
    memory.createTable();
    return memory;
  }

  /** Each conversation has a row in a second table, which a writer makes if need be, and locks. */
  private static final class RowLocking extends PostgresLayer {
    RowLocking(Context context) {
      super(context);
    }

    @Override
    public void createTable() throws SQLException {
      super.createTable();
      try (Connection connection = pool.getConnection()) {
        run(connection, "CREATE TABLE IF NOT EXISTS %s_locks (id text PRIMARY KEY)");
      }
    }

    @Override
    protected void lock(Connection connection, String user, String session) throws SQLException {
      String id = user + "/" + session;
      run(connection, "INSERT INTO %s_locks VALUES (?) ON CONFLICT DO NOTHING", id);
      run(connection, "SELECT FROM %s_locks WHERE id = ? FOR UPDATE", id);
    }
  }
}
