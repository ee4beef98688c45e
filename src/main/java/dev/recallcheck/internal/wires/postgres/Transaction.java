package dev.recallcheck.internal.wires.postgres;

import dev.recallcheck.internal.wires.postgres.SqlStatement.Effect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows the transactions of one session. The server tells their state only at the end of a
 * pipeline, so in between the statements must.
 */
final class Transaction {
  private static final int MOST_OPENING = 4;

  /**
   * Where a move stands.
   *
   * @param id the same for the moves of one transaction
   * @param explicit whether the transaction began with a statement
   * @param isolated whether the session has ever asked for more than READ COMMITTED
   * @param opening the statements that began it, if this is its first move
   * @param written the table that the transaction last wrote before this move
   */
  record Place(
      Object id, boolean explicit, boolean isolated, List<Sql> opening, @Nullable String written) {}

  private final List<Sql> opening = new ArrayList<>();
  private Object id = new Object();
  private boolean explicit;
  private boolean isolated;
  private boolean failed;
  private boolean moved;
  private @Nullable String written;

  /** Notes a request that is to run, and gives its place if it is a move. */
  @Nullable Place run(Sql sql) {
    Effect effect = sql.effect();
    isolated |= sql.statements().stream().anyMatch(SqlStatement::raisesIsolation);
    // To end a transaction that has done nothing is as much a pool's habit as to begin one.
    boolean isMove =
        effect.compareTo(Effect.READ) >= 0 || (moved && effect.compareTo(Effect.ROLLBACK) >= 0);
    Place place = isMove ? new Place(id, explicit, isolated, List.copyOf(opening), written) : null;
    if (isMove) {
      opening.clear();
      moved = true;
    } else if ((effect == Effect.BEGIN || explicit) && !moved && opening.size() < MOST_OPENING) {
      opening.add(sql);
    }
    for (SqlStatement statement : sql.statements()) {
      switch (statement.effect()) {
        case BEGIN -> explicit = true;
        case COMMIT, ROLLBACK -> end();
        case WRITE -> written = statement.table().orElse(written);
        default -> {}
      }
    }
    return place;
  }

  /** Whether the end of a pipeline would now commit what it has done. */
  boolean commitsAtSync() {
    return moved && !explicit;
  }

  /** Takes the status that the server gave: idle, in a transaction, or in one that has failed. */
  void ready(char status) {
    if (status == 'I') {
      end();
    } else {
      explicit = true;
      failed = status == 'E';
    }
  }

  boolean hasFailed() {
    return failed;
  }

  /** Whether it may hold locks. */
  boolean hasMoved() {
    return moved;
  }

  private void end() {
    id = new Object();
    opening.clear();
    explicit = false;
    failed = false;
    moved = false;
    written = null;
  }
}
