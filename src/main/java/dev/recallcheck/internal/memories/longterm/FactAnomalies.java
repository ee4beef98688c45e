package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.internal.check.Fact;
import dev.recallcheck.internal.check.FirstIllegalCall;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.check.WrongAnswer;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Place;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;

/** Finds the fact of a wrong answer under {@code text: extracted}. */
final class FactAnomalies {
  private FactAnomalies() {}

  static Verdict.Violation compare(WrongAnswer wrong, FirstIllegalCall illegalCall) {
    Call read = wrong.witness();
    FactModel model = new FactModel(wrong.contract(), illegalCall.prefix());
    Optional<String> objection = Optional.ofNullable(model.objection(read));
    Optional<Fact> plain =
        wrong
            .leaked()
            .or(
                () ->
                    model.index().shown(read).stream()
                        .filter(token -> model.index().sources(read, token).isEmpty())
                        .findFirst()
                        .map(Fact.Type.INVENTED::of))
            .or(() -> model.repeated(read).map(Fact.Type.REPEATED::of))
            .or(
                () ->
                    objection.map(
                        any ->
                            (read.type() == RecordOperation.SEARCH
                                    ? Fact.Type.MISRANKED
                                    : Fact.Type.UNEXPLAINED)
                                .of()));
    if (plain.isPresent()) {
      return wrong.violation(plain.get(), objection.orElse(""));
    }
    return illegalCall.search().conflicts(read).keySet().stream()
        .map(mark -> at(wrong, mark, model.index().shown(read)))
        .min(Comparator.comparing(Verdict.Violation::anomaly))
        .orElse(wrong.violation(Fact.Type.UNEXPLAINED.of(), ""));
  }

  private static Verdict.Violation at(WrongAnswer wrong, Place mark, Set<String> shown) {
    Optional<String> deleted = FactModel.deletedId(mark);
    if (deleted.isPresent()) {
      return wrong.violation(
          Fact.Type.REMOVED_RECORD.of(deleted.get()), "no " + Show.name(deleted.get()));
    }
    String token = String.valueOf(mark.id());
    if (shown.contains(token)) {
      return wrong.violation(Fact.Type.REMOVED.of(token), "no record with " + token);
    }
    boolean acknowledged =
        wrong
            .writes()
            .anyMatch(
                write ->
                    write.ok()
                        && wrong.contract().tokens(write.operation().texts()).contains(token));
    boolean elsewhere =
        wrong.witness().type() == RecordOperation.SEARCH
            && wrong
                .laterCalls()
                .anyMatch(later -> wrong.contract().tokens(later.answer().texts()).contains(token));
    Fact fact =
        elsewhere
            ? Fact.Type.MISSING_FROM_SEARCH.of(token)
            : Fact.Type.NOT_EXTRACTED.missed(token, acknowledged);
    return wrong.violation(fact, "a record with " + token);
  }
}
