package dev.recallcheck.internal.wires.postgres;

import dev.recallcheck.internal.gate.Meaning.Flaw;
import dev.recallcheck.internal.gate.Meaning.Remedies;
import java.util.Map;

/** What goes wrong with transactions, and how it is mended, in words for people. */
final class SqlFlaws {
  private static final String GUARD =
      "Lock a row that is always there with SELECT ... FOR UPDATE, take pg_advisory_xact_lock, or use SERIALIZABLE and retry.";
  private static final String RETRY =
      "Run the whole transaction again, or let the error reach the caller as a conflict.";

  static final Flaw UNLOCKED_READ = new Flaw("under READ COMMITTED the read takes no lock", GUARD);
  static final Flaw NO_ROW_TO_LOCK = new Flaw("its SELECT found no row, and so locked none", GUARD);

  /** By SQLSTATE. */
  static final Map<String, Flaw> OF_ERRORS =
      Map.of(
          "40001",
          new Flaw("its transaction met a serialisation failure", RETRY),
          "40P01",
          new Flaw(
              "its transaction and another each waited for a lock that the other held",
              "Take locks in the same order in every call. " + RETRY),
          "23505",
          new Flaw("the key that it inserted was taken", "Use ON CONFLICT. Or else: " + GUARD),
          "25P02",
          new Flaw(
              "its connection was still in a transaction that had failed",
              "Roll back after every error, before the connection is used again."));

  private SqlFlaws() {}

  static Remedies remedies(boolean inTransaction) {
    return new Remedies(
        inTransaction
            ? "A transaction alone keeps no other writer out between its statements. " + GUARD
            : "Make the whole change in one statement, or in one transaction under a lock.",
        GUARD,
        "Set the deadline together with each write, and compare it in each read.",
        "Compare ids with =, or escape them in the pattern.");
  }
}
