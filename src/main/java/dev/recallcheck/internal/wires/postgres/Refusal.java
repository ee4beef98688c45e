package dev.recallcheck.internal.wires.postgres;

import dev.recallcheck.internal.wires.postgres.SqlStatement.Effect;
import java.util.ArrayList;
import java.util.List;

/**
 * Has the server fail a statement. An error that the gate made up alone would leave the transaction
 * open, so the server is sent something that it cannot run.
 */
final class Refusal {
  private static final String MARK = "recallcheck_refused";

  private Refusal() {}

  /** Whether it does work for which a server could be short of memory. */
  static boolean fits(Sql sql) {
    return sql.main()
        .filter(
            main -> main.effect().compareTo(Effect.READ) >= 0 && !main.verb().equals("ROLLBACK"))
        .filter(main -> main.effect() != Effect.LOCK || main.table().isPresent())
        .isPresent();
  }

  /** A statement whose syntax error quotes the objection. */
  static String by(String objection) {
    return PostgresMessage.asBytes("'RecallCheck refused " + objection.replace("'", "") + "'");
  }

  /** The messages with a failing one in the place of a {@code Query} or an {@code Execute}. */
  static List<PostgresMessage> inPlaceOf(List<PostgresMessage> messages, int index) {
    List<PostgresMessage> failing = new ArrayList<>(messages);
    failing.set(
        index,
        messages.get(index).type() == PostgresMessage.QUERY
            ? PostgresMessage.of(PostgresMessage.QUERY, MARK)
            : PostgresMessage.of(PostgresMessage.EXECUTE, MARK, 0));
    return failing;
  }

  /** The reply to those, with an error that the statement itself could have met. */
  static byte[] asOutOfMemory(byte[] reply) {
    PostgresMessage error = PostgresMessage.error("ERROR", "53200", "out of memory");
    return PostgresMessage.encode(
        PostgresMessage.allIn(reply).stream()
            .map(
                message ->
                    message.type() == PostgresMessage.ERROR && message.errorText().contains(MARK)
                        ? error
                        : message)
            .toList());
  }
}
