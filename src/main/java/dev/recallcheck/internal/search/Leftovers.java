package dev.recallcheck.internal.search;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.run.Separation;
import dev.recallcheck.internal.run.Setup;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Recognises data that an earlier scenario wrote. */
final class Leftovers {
  private Leftovers() {}

  static Verdict judge(Setup setup, Run run, Verdict verdict) {
    if (!(verdict instanceof Verdict.Violation violation) || violation.witness() == null) {
      return verdict;
    }
    Call witness = violation.witness();
    Optional<String> token = unwritten(run, witness);
    if (token.isEmpty() || run.invalid()) {
      return verdict;
    }
    // The token may also be the layer's own invention, so a new run must show old data too.
    Separation.requireNothingLeft(setup, witness.operation());
    return setup.server().type().emptied()
        ? verdict
        : violation.renamed(
            Anomaly.LEAK,
            Show.quoted(token.get()) + " was written by an earlier scenario, in another namespace");
  }

  /** A token in the answer that this run never wrote. */
  private static Optional<String> unwritten(Run run, Call witness) {
    Set<String> written =
        run.history().calls().stream()
            .flatMap(call -> call.operation().texts().stream())
            .map(Token::of)
            .collect(Collectors.toSet());
    return witness.answer().texts().stream()
        .filter(Token::isIn)
        .map(Token::of)
        .filter(token -> !written.contains(token))
        .findFirst();
  }
}
