package dev.recallcheck.internal.servers.postgres;

import dev.recallcheck.internal.launch.InstallableType;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerFixtures;
import dev.recallcheck.internal.launch.ServerTypes;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A real driver, for the tests of PostgreSQL. */
public final class Jdbc {
  public static final InstallableType POSTGRES = (InstallableType) ServerTypes.named("postgres");

  private Jdbc() {}

  public static Connection connect(URI url, String options) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://%s:%d%s?user=%s&%s"
            .formatted(url.getHost(), url.getPort(), url.getPath(), url.getUserInfo(), options));
  }

  /** Gives the first column of each row. */
  public static List<String> run(Connection client, String sql, Object... values)
      throws SQLException {
    List<String> column = new ArrayList<>();
    try (PreparedStatement statement = client.prepareStatement(sql)) {
      for (int at = 0; at < values.length; at++) {
        statement.setObject(at + 1, values[at]);
      }
      if (statement.execute()) {
        for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
          column.add(rows.getString(1));
        }
      }
    }
    return column;
  }

  /** Runs statements as the layer, past the gate, and gives the last one's rows. */
  public static List<String> run(LiveServer server, String... statements) throws Exception {
    List<String> rows = List.of();
    try (Connection client = connect(server.url(ServerFixtures.port(server)), "")) {
      for (String sql : statements) {
        rows = run(client, sql);
      }
    }
    return rows;
  }
}
