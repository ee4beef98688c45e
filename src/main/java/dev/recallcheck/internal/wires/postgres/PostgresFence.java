package dev.recallcheck.internal.wires.postgres;

import dev.recallcheck.internal.gate.Problems;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a layer inside a borrowed database. A session cannot leave its database, so this is about
 * what all databases share. It goes by a statement's words, and those in the code that it holds.
 */
record PostgresFence(PostgresWire.Borrower borrower, Problems problems) {
  private static final String SHARED =
      "(?:database|role|user(?! mapping)|group|tablespace|system|subscription|parameter)";

  /** Matches words, each with a space on both sides. */
  private static final Pattern FORBIDDEN =
      Pattern.compile(
          String.join(
              "|",
              "(?<=^ |; |begin |then |else |loop )(?:"
                  + ("(?:create|alter|drop) " + SHARED)
                  + ("|(?:grant|revoke|comment|security label)(?=[^;]* on " + SHARED + " )")
                  + "|(?:grant|revoke)(?![^;]* on )"
                  + "|(?:drop|reassign) owned|drop extension|prepare transaction|load|checkpoint"
                  + "|copy(?![^;]* (?:stdin|stdout) )"
                  + ") ",
              "(?<= )(?:pg_(?:terminate_backend|cancel_backend|reload_conf|rotate_logfile|promote"
                  + "|switch_wal|backup_\\w++|stat_reset\\w*+|\\w*replication\\w*+)|dblink\\w*+"
                  + "|lo_(?:creat|create|import|export|from_bytea))(?= \\( )"));

  private static final Pattern WORD = Pattern.compile("[\\w$\\x80-\\xff]++");

  /** Why the statement must not be sent, to follow "refused"; null if it may be. */
  @Nullable String objection(Sql sql) {
    Matcher forbidden = FORBIDDEN.matcher(words(sql, true));
    if (forbidden.find()) {
      return objection(forbidden.group().strip().toUpperCase(Locale.ROOT));
    }
    if (sql.statements().stream().anyMatch(PostgresFence::mayCreate)) {
      claim(sql);
    }
    return null;
  }

  private static boolean mayCreate(SqlStatement statement) {
    boolean selectsInto = statement.verb().equals("SELECT") && statement.has("into");
    return selectsInto
        || statement.has("create")
        || statement.has("rename")
        || statement.holdsCode();
  }

  String objection(String what) {
    String objection = what + ", which reaches beyond what the check can erase again";
    problems.report("the gate refused " + objection);
    borrower.denied("the gate refused " + objection);
    return objection;
  }

  /** The words and signs, and at the end those of the code in its strings. */
  private static String words(Sql sql, boolean outermost) {
    StringBuilder words = new StringBuilder(" ");
    StringBuilder inner = new StringBuilder();
    for (SqlStatement statement : sql.statements()) {
      boolean holdsCode = outermost ? statement.holdsCode() : statement.has("execute");
      for (SqlToken token : statement.tokens()) {
        words.append(token.isString() ? "'" : token.text()).append(' ');
        if (token.isString() && holdsCode) {
          inner.append(words(Sql.of(token.text()), false).substring(1));
        }
      }
      words.append("; ");
    }
    return words.append(inner).toString();
  }

  private void claim(Sql sql) {
    Set<String> names = new HashSet<>();
    sql.tokens().stream().filter(SqlToken::isName).forEach(token -> names.add(token.text()));
    WORD.matcher(sql.text())
        .results()
        .forEach(
            word -> names.addAll(List.of(word.group(), word.group().toLowerCase(Locale.ROOT))));
    borrower.claim(names.stream().map(PostgresMessage::asText).collect(Collectors.toSet()));
  }
}
