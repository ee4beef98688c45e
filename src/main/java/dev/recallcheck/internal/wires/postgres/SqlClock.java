package dev.recallcheck.internal.wires.postgres;

import dev.recallcheck.internal.gate.Keywords;
import dev.recallcheck.internal.gate.Timestamps;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the server's clock seem to move. No setting does that, so the gate has each statement ask
 * functions of ours for the time, which add what a sequence holds. A sequence belongs to no
 * transaction, and so moves at once for all.
 */
public final class SqlClock {
  /** Holds the sequence and the functions. */
  public static final String SCHEMA = "recallcheck";

  private static final Set<String> FUNCTIONS =
      Keywords.of("now transaction_timestamp statement_timestamp clock_timestamp");

  /** Each word that gives the time without brackets, with its type. */
  private static final Map<String, String> WORDS =
      Map.of(
          "current_timestamp",
          "timestamptz",
          "localtimestamp",
          "timestamp",
          "current_date",
          "date");

  /** The server counts a time in binary form from the year 2000. */
  private static final long EPOCH_SECONDS = 946_684_800;

  private static final long MICROS = 1_000_000;

  private SqlClock() {}

  /** The statements that set the clock up. The first fails if another check has done so. */
  public static String definition() {
    List<String> statements = new ArrayList<>();
    statements.add("CREATE SCHEMA " + SCHEMA);
    statements.add("CREATE SEQUENCE %s.ahead MINVALUE 0".formatted(SCHEMA));
    statements.add("GRANT USAGE ON SCHEMA %s TO PUBLIC".formatted(SCHEMA));
    statements.add("GRANT SELECT ON %s.ahead TO PUBLIC".formatted(SCHEMA));
    FUNCTIONS.forEach(name -> statements.add(function(name, "", "timestamptz", name + "()")));
    WORDS.forEach(
        (word, type) -> statements.add(function(word, "int DEFAULT 6", type, "current_timestamp")));
    return String.join(";\n", statements);
  }

  private static String function(String name, String parameters, String type, String realTime) {
    return """
        CREATE FUNCTION %1$s."%2$s"(%3$s) RETURNS %4$s LANGUAGE sql %5$s AS $$
          SELECT (%6$s + last_value * interval '1 millisecond')::%4$s FROM %1$s.ahead $$"""
        .formatted(
            SCHEMA,
            name,
            parameters,
            type,
            name.equals("clock_timestamp") ? "VOLATILE" : "STABLE",
            realTime);
  }

  /** The statement that puts the clock this far ahead of the real time. */
  public static String setting(long millis) {
    return "SELECT setval('%s.ahead', %s)".formatted(SCHEMA, millis);
  }

  /** The text with our functions in the place of the server's. A column keeps its name. */
  static String shifted(Sql sql) {
    return shifted(sql, true);
  }

  private static String shifted(Sql sql, boolean outermost) {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (SqlStatement statement : sql.statements()) {
      List<SqlToken> tokens = statement.tokens();
      boolean holdsCode = outermost && statement.holdsCode();
      for (int at = 0; at < tokens.size(); at++) {
        SqlToken token = tokens.get(at);
        String other = token.isString() && holdsCode ? inCode(sql, token) : inPlaceOf(tokens, at);
        if (other != null) {
          int start = isOfCatalog(tokens, at) ? tokens.get(at - 2).start() : token.start();
          text.append(sql.text(), copied, start).append(other);
          copied = token.end();
        }
      }
    }
    return copied == 0 ? sql.text() : text.append(sql.text().substring(copied)).toString();
  }

  /** The string with its code shifted. */
  private static String inCode(Sql sql, SqlToken string) {
    String source = sql.source(string);
    if (string.type() == SqlToken.Type.BODY) {
      int from = source.indexOf('$', 1) + 1;
      return source.substring(0, from)
          + shifted(Sql.of(string.text()), false)
          + source.substring(from + string.text().length());
    }
    String code = shifted(Sql.of(string.text()), false);
    return code.equals(string.text())
        ? source
        : source.substring(0, source.indexOf('\'')) + "'" + code.replace("'", "''") + "'";
  }

  private static @Nullable String inPlaceOf(List<SqlToken> tokens, int at) {
    SqlToken token = tokens.get(at);
    boolean called = at + 1 < tokens.size() && tokens.get(at + 1).is("(");
    boolean asks = token.isOneOf(WORDS.keySet()) || (token.isOneOf(FUNCTIONS) && called);
    if (!asks || (at > 0 && isOwnName(tokens, at))) {
      return null;
    }
    return "%s.\"%s\"%s".formatted(SCHEMA, token.text(), called ? "" : "()");
  }

  /** Whether the layer has given the name to something of its own. */
  private static boolean isOwnName(List<SqlToken> tokens, int at) {
    SqlToken before = tokens.get(at - 1);
    return before.is("as") || before.is("with") || (before.is(".") && !isOfCatalog(tokens, at));
  }

  private static boolean isOfCatalog(List<SqlToken> tokens, int at) {
    return at > 1 && tokens.get(at - 1).is(".") && tokens.get(at - 2).is("pg_catalog");
  }

  /** Moves the times in a frame, also those in the server's binary forms. */
  static byte[] moved(byte[] frame, Timestamps times) {
    ByteBuffer bytes = ByteBuffer.wrap(times.moved(frame));
    for (int at = Integer.BYTES; at + Integer.BYTES <= bytes.limit(); at++) {
      int length = bytes.getInt(at - Integer.BYTES);
      if (length == Integer.BYTES && times.isNear(bytes.getInt(at))) {
        bytes.putInt(at, bytes.getInt(at) + (int) times.seconds());
      } else if (length == Long.BYTES && at + Long.BYTES <= bytes.limit()) {
        bytes.putLong(at, moved(bytes.getLong(at), times));
      }
    }
    return bytes.array();
  }

  private static long moved(long value, Timestamps times) {
    double seconds = (double) value / MICROS;
    if (times.isNear(seconds + EPOCH_SECONDS) || times.isNear(seconds)) {
      return value + times.seconds() * MICROS;
    }
    return times.isNear((double) value) ? value + times.seconds() : value;
  }
}
