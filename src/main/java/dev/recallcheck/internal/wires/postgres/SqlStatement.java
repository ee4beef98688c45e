package dev.recallcheck.internal.wires.postgres;

import dev.recallcheck.internal.gate.Keywords;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * One statement, as far as its words tell what it does. Whatever is in doubt is {@link
 * Effect#UNKNOWN}, which costs more cases and never a verdict.
 */
record SqlStatement(List<SqlToken> tokens, Effect effect) {
  /** From the least to the greatest. */
  enum Effect {
    /** It sets the session up, or asks about the server. How often depends on a client's pool. */
    NONE,
    BEGIN,
    ROLLBACK,
    COMMIT,
    READ,
    LOCK,
    WRITE,
    UNKNOWN
  }

  private static final Set<String> SESSION =
      Keywords.of("set reset show deallocate discard savepoint release listen unlisten close");
  private static final Set<String> QUERIES = Keywords.of("select with values table");
  private static final Set<String> WRITES = Keywords.of("insert update delete merge truncate");
  private static final Set<String> BEFORE_TABLE = Keywords.of("from join into update table");
  private static final Set<String> NO_TABLE = Keywords.of("only lateral select set of skip nowait");

  /** The keywords, types and functions that a bracket may follow, and that change nothing. */
  private static final Set<String> HARMLESS =
      Keywords.of(
          """
          all and any array as between by case cast distinct else except exists filter from having
          in intersect is join lateral like ilike limit materialized not offset on or over row
          select some then union using values when where with within group
          char decimal numeric timestamp varchar vector halfvec
          abs array_agg array_length array_position avg bool_and bool_or cardinality char_length
          clock_timestamp coalesce concat convert_from convert_to count current_database
          current_schema current_setting date_part decode encode extract floor generate_series
          greatest least left length lower make_interval max md5 min now nullif octet_length
          position rank replace right round row_number row_to_json set_config split_part starts_with
          statement_timestamp string_agg strpos substr substring sum timezone to_char to_json
          to_jsonb to_regclass to_regtype to_timestamp trim unnest upper version
          """);

  /** The statements of a text, without the empty ones. */
  static List<SqlStatement> in(List<SqlToken> tokens) {
    List<SqlStatement> statements = new ArrayList<>();
    for (int from = 0, at = 0; at <= tokens.size(); at++) {
      if (at == tokens.size() || tokens.get(at).is(";")) {
        List<SqlToken> own = tokens.subList(from, at);
        if (!own.isEmpty()) {
          statements.add(new SqlStatement(own, effectOf(own)));
        }
        from = at + 1;
      }
    }
    return statements;
  }

  private static Effect effectOf(List<SqlToken> tokens) {
    SqlToken verb = tokens.get(0);
    if (verb.isOneOf(QUERIES) || verb.is("(")) {
      return effectOfQuery(tokens);
    }
    if (verb.isOneOf(SESSION)) {
      return Effect.NONE;
    }
    boolean plain = tokens.stream().noneMatch(each -> each.is("to") || each.is("prepared"));
    return switch (verb.text()) {
      case "begin", "start" -> Effect.BEGIN;
      case "commit", "end" -> plain ? Effect.COMMIT : Effect.UNKNOWN;
      case "rollback", "abort" -> plain ? Effect.ROLLBACK : Effect.UNKNOWN;
      case "lock" -> Effect.LOCK;
      default -> verb.isOneOf(WRITES) ? Effect.WRITE : Effect.UNKNOWN;
    };
  }

  private static Effect effectOfQuery(List<SqlToken> tokens) {
    boolean locks = false;
    boolean unknown = false;
    for (int at = 1; at < tokens.size(); at++) {
      SqlToken before = tokens.get(at - 1);
      SqlToken token = tokens.get(at);
      if ((before.is("for") || before.is("key")) && (token.is("update") || token.is("share"))) {
        locks = true;
      } else if (token.isOneOf(WRITES) || token.is("into")) {
        return Effect.WRITE;
      } else if (token.is("(") && before.isName()) {
        locks |= isAdvisory(before);
        unknown |= !isAdvisory(before) && !isHarmless(before);
      }
    }
    List<String> tables = tablesIn(tokens);
    if (!locks && tables.stream().anyMatch(SystemCatalog::has)) {
      return Effect.NONE;
    }
    if (unknown) {
      return Effect.UNKNOWN;
    }
    return locks ? Effect.LOCK : tables.isEmpty() ? Effect.NONE : Effect.READ;
  }

  static boolean isAdvisory(SqlToken function) {
    return function.text().startsWith("pg_") && function.text().contains("_advisory_");
  }

  private static boolean isHarmless(SqlToken function) {
    return function.isOneOf(HARMLESS) || function.text().matches("jsonb?_.*|hashtext.*");
  }

  private static List<String> tablesIn(List<SqlToken> tokens) {
    List<String> tables = new ArrayList<>();
    for (int at = 1; at < tokens.size(); at++) {
      SqlToken name = tokens.get(at);
      if (tokens.get(at - 1).isOneOf(BEFORE_TABLE) && name.isName() && !name.isOneOf(NO_TABLE)) {
        boolean qualified = at + 2 < tokens.size() && tokens.get(at + 1).is(".");
        tables.add(qualified ? name.text() + "." + tokens.get(at + 2).text() : name.text());
      }
    }
    return tables;
  }

  /** The table that it writes, or else the first that it names. */
  Optional<String> table() {
    int from = 0;
    while (effect == Effect.WRITE && from < tokens.size() && !tokens.get(from).isOneOf(WRITES)) {
      from++;
    }
    return tablesIn(tokens.subList(from, tokens.size())).stream().findFirst();
  }

  /** The word that says what it does, in capitals. */
  String verb() {
    SqlToken first = tokens.get(0);
    String verb =
        effect == Effect.WRITE
            ? tokens.stream().filter(each -> each.isOneOf(WRITES)).findFirst().orElse(first).text()
            : first.is("with") || first.is("(") ? "select" : first.text();
    return PostgresMessage.asText(verb).toUpperCase(Locale.ROOT);
  }

  boolean has(String word) {
    return tokens.stream().anyMatch(token -> token.is(word));
  }

  boolean raisesIsolation() {
    return effect.compareTo(Effect.BEGIN) <= 0
        && tokens.stream().anyMatch(token -> token.text().matches("(?i)serializable|repeatable.*"));
  }

  /** Whether its strings are code: those of a function, a procedure or a block. */
  boolean holdsCode() {
    return tokens.get(0).is("do")
        || (tokens.get(0).is("create")
            && tokens.stream().limit(4).anyMatch(t -> t.is("function") || t.is("procedure")));
  }
}
