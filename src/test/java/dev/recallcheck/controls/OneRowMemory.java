package dev.recallcheck.controls;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.specimens.PostgresPool;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** A conversation is one row with an array of messages, and each call is one statement. */
class OneRowMemory implements ConversationMemory {
  static final String LIVE = "CASE WHEN chats.expires_at > now() THEN chats.messages ELSE '{}' END";
  static final String UPSERT =
      """
      INSERT INTO chats VALUES (?, ?, now() + interval '1 hour', 1) ON CONFLICT (id) DO UPDATE
      SET expires_at = excluded.expires_at, version = chats.version + 1, messages =\s""";

  private final Context context;
  private final PostgresPool pool;

  record Row(List<Message> messages, long version) {
    static final Row NONE = new Row(List.of(), 0);
  }

  OneRowMemory(Context context) throws SQLException {
    this.context = context;
    this.pool = new PostgresPool(context.url());
    run(
        """
        CREATE TABLE IF NOT EXISTS chats
        (id uuid PRIMARY KEY, messages text[], expires_at timestamptz, version bigint)""");
  }

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.ROLES, Feature.STRING_METADATA, Feature.INTEGER_METADATA);
  }

  @Override
  public void append(String user, String session, List<Message> messages) throws SQLException {
    String newest =
        "(SELECT joined[cardinality(joined) - %d:] FROM (SELECT %s || excluded.messages) AS t(joined))"
            .formatted(Terms.WINDOW - 1, LIVE);
    run(UPSERT + newest, id(user, session), kept(List.of(), messages));
  }

  @Override
  public List<Message> history(String user, String session) throws SQLException {
    return load(id(user, session)).messages();
  }

  @Override
  public void replace(String user, String session, List<Message> messages) throws SQLException {
    run(UPSERT + "excluded.messages", id(user, session), kept(List.of(), messages));
  }

  @Override
  public void clear(String user, String session) throws SQLException {
    replace(user, session, List.of());
  }

  @Override
  public void close() throws SQLException {
    pool.close();
  }

  UUID id(String user, String session) {
    return UUID.nameUUIDFromBytes(Codec.key(context, user, session).getBytes(UTF_8));
  }

  static String[] kept(List<Message> held, List<Message> added) {
    return Codec.encodeEach(Terms.windowed(held, added));
  }

  Row load(UUID id) throws SQLException {
    return run("SELECT " + LIVE + ", version FROM chats WHERE id = ?", id).orElse(Row.NONE);
  }

  /** Runs a statement, and gives the row that it returns, if any. */
  final Optional<Row> run(String sql, Object... values) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      ResultSet rows = statement.execute() ? statement.getResultSet() : null;
      if (rows == null || !rows.next()) {
        return Optional.empty();
      }
      List<String> messages = List.of((String[]) rows.getArray(1).getArray());
      return Optional.of(new Row(Codec.messages(messages), rows.getLong(2)));
    }
  }
}
