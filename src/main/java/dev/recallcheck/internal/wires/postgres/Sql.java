package dev.recallcheck.internal.wires.postgres;

import dev.recallcheck.internal.wires.postgres.SqlStatement.Effect;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The text of one request, with one character for each byte. It may hold several statements. */
record Sql(String text, List<SqlToken> tokens, List<SqlStatement> statements) {
  /** What stands for a statement that the gate has not seen, such as a cursor's. */
  static final Sql UNSEEN = of("EXECUTE");

  static Sql of(String text) {
    List<SqlToken> tokens = SqlToken.in(text);
    return new Sql(text, tokens, SqlStatement.in(tokens));
  }

  /** The first of the statements with the greatest effect. */
  Optional<SqlStatement> main() {
    return statements.stream().max(Comparator.comparing(SqlStatement::effect));
  }

  Effect effect() {
    return main().map(SqlStatement::effect).orElse(Effect.NONE);
  }

  /** The text without its values, and with one for a whole list of values or of rows. */
  String shape() {
    StringBuilder shape = new StringBuilder();
    for (SqlToken token : tokens) {
      boolean value = !token.isName() && token.type() != SqlToken.Type.SIGN;
      shape.append(value ? "?" : token.text()).append(token.isName() ? " " : "");
    }
    return shape
        .toString()
        .replaceAll("\\?(?:,\\?)++", "?")
        .replaceAll("(\\([^()]*+\\))(?:,\\1)++", "$1");
  }

  /** The text on one line, without comments, and with something else in the place of each token. */
  String line(Function<SqlToken, String> shown) {
    StringBuilder line = new StringBuilder();
    int end = Integer.MAX_VALUE;
    for (SqlToken token : tokens) {
      line.append(token.start() > end ? " " : "").append(shown.apply(token));
      end = token.end();
    }
    return line.toString();
  }

  String source(SqlToken token) {
    return text.substring(token.start(), token.end());
  }
}
