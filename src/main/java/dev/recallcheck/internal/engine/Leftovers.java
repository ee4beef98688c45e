package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.run.Rig;
import dev.recallcheck.internal.run.Run;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Recognises data that an earlier scenario wrote. */
final class Leftovers {
  private Leftovers() {}

  static Verdict judge(Rig rig, Run run, Verdict verdict) {
    return !rig.server().kind().emptied() && verdict instanceof Verdict.Violation violation
        ? leftover(run, violation).orElse(violation)
        : verdict;
  }

  /** A token that this run never wrote was written by an earlier one, in another namespace. */
  private static Optional<Verdict.Violation> leftover(Run run, Verdict.Violation violation) {
    Call witness = violation.witness();
    Set<String> written =
        run.history().calls().stream()
            .flatMap(call -> call.operation().texts().stream())
            .map(Token::of)
            .collect(Collectors.toSet());
    return Stream.ofNullable(witness)
        .flatMap(call -> call.answer().texts().stream())
        .filter(text -> Token.isIn(text) && !written.contains(Token.of(text)))
        .findFirst()
        .map(
            text ->
                violation.renamed(
                    Anomaly.LEAK,
                    Show.quoted(Token.of(text))
                        + " was written by an earlier scenario, in another namespace"));
  }
}
