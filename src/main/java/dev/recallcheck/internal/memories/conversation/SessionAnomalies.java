package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.check.Fact;
import dev.recallcheck.internal.check.FirstIllegalCall;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.check.WrongAnswer;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.PlaceContent;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Finds the fact of a wrong list of sessions. */
final class SessionAnomalies {
  private SessionAnomalies() {}

  static Verdict.Violation compare(WrongAnswer wrong, FirstIllegalCall illegalCall) {
    Optional<String> listed =
        new UserSessions(illegalCall.prefix().calls()).wronglyListed(wrong.witness());
    if (listed.isPresent()) {
      return wrong.violation(
          wronglyListed(wrong, listed.get()), "each of the user's own sessions once");
    }
    return illegalCall.search().conflicts(wrong.witness()).entrySet().stream()
        .filter(each -> !each.getValue().isEmpty() && !each.getValue().contains(PlaceContent.EMPTY))
        .map(each -> String.valueOf(each.getKey().scope().session()))
        .map(
            id -> wrong.violation(Fact.Type.MISSING_SESSION.of(id), "a list with " + Show.name(id)))
        .findFirst()
        .orElse(wrong.violation(Fact.Type.UNEXPLAINED.of(), ""));
  }

  private static Fact wronglyListed(WrongAnswer wrong, String id) {
    String reader = wrong.witness().operation().caller().user();
    if (Collections.frequency(UserSessions.listed(wrong.witness()), id) > 1) {
      return Fact.Type.LISTED_TWICE.of(id);
    }
    List<Caller> writers = wrong.writes().map(write -> write.operation().caller()).toList();
    // Where the reader has written nothing, even a garbled id can only be another's.
    boolean stranger = writers.stream().noneMatch(writer -> writer.user().equals(reader));
    return writers.stream()
        .filter(writer -> writer.session() != null && (stranger || id.equals(writer.session())))
        .map(writer -> Fact.Type.LEAKED_SESSION.of(id, Show.name(writer.user()), Show.name(reader)))
        .findFirst()
        .orElse(Fact.Type.INVENTED_SESSION.of(id));
  }
}
