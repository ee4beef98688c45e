package dev.recallcheck.internal.check;

import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.History;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What is known of a wrong answer when it is named.
 *
 * @param history the whole history, with the calls after the witness
 * @param outdated whether the answer was right at some earlier time
 */
record WrongAnswer(Contract contract, History history, Call witness, boolean outdated) {

  private static final int MOST_SHOWN = 4;

  /** The writes that began before the witness ended, and that may have had an effect. */
  Stream<Call> writes() {
    return history.calls().stream()
        .filter(call -> call.type().writes() && !witness.before(call))
        .filter(call -> !(call.outcome() instanceof Outcome.Rejected));
  }

  boolean inScope(Call call) {
    return contract
        .scope(call.operation().caller())
        .equals(contract.scope(witness.operation().caller()));
  }

  /** The calls on the witness's scope that show what it held by then, or later. */
  Stream<Call> laterCalls() {
    return history.calls().stream()
        .filter(this::inScope)
        .filter(call -> !call.before(witness) || call.step() == Call.CLOSING);
  }

  /** The writes, to any scope, of a text with this token. */
  List<Call> writers(String token) {
    return writes().filter(call -> tokens(call.operation().texts()).contains(token)).toList();
  }

  /** A text that the witness returned, although only others could read it. */
  record Leak(String token, Call writer) {}

  Optional<Leak> leak() {
    String user = witness.operation().caller().user();
    Map<String, Call> foreign = new HashMap<>();
    Set<String> own = new HashSet<>();
    for (Call write : writes().toList()) {
      boolean readable = inScope(write) || write.operation().readers().contains(user);
      for (String token : tokens(write.operation().texts())) {
        if (readable) {
          own.add(token);
        } else {
          foreign.put(token, write);
        }
      }
    }
    for (String token : tokens(witness.answer().texts())) {
      Call writer = foreign.get(token);
      if (writer != null
          && !token.isEmpty()
          && !own.contains(token)
          && !updatesShared(writer, user)) {
        return Optional.of(new Leak(token, writer));
      }
    }
    return Optional.empty();
  }

  private boolean updatesShared(Call writer, String reader) {
    return writer.type() == RecordOperation.UPDATE
        && writes()
            .map(Call::operation)
            .anyMatch(
                op ->
                    op.readers().contains(reader)
                        && op.caller().user().equals(writer.operation().caller().user())
                        && op.ids().equals(writer.operation().ids()));
  }

  private String who(Call call) {
    return Show.scope(contract.scope(call.operation().caller()));
  }

  Verdict.Violation violation(Anomaly anomaly, String summary, String allowed) {
    return new Verdict.Violation(anomaly, summary, witness, allowed, outdated);
  }

  Optional<Verdict.Violation> leaked(String allowed) {
    return leak()
        .map(
            leak -> {
              String what =
                  "was written by " + who(leak.writer()) + ", and read by " + who(witness);
              return about(leak.token(), Anomaly.LEAK, what, allowed);
            });
  }

  /** A violation whose summary begins with the text that it concerns. */
  Verdict.Violation about(String text, Anomaly anomaly, String what, String allowed) {
    return violation(anomaly, Show.quoted(text) + " " + what, allowed);
  }

  Verdict.Violation resurrected(String text, String allowed) {
    return about(text, Anomaly.RESURRECTION, "was removed, and is readable again", allowed);
  }

  /** A write whose outcome is unknown can be missed only once some call has seen its effect. */
  static String missing(boolean acknowledged) {
    return (acknowledged ? "was acknowledged" : "was read") + ", and is missing";
  }

  Verdict.Violation invented(String text) {
    return about(text, Anomaly.CORRUPTION, "was read, and no call had written it", "");
  }

  /** If the witness takes a part of its conversation, and lacks a text that the whole still has. */
  Optional<Verdict.Violation> wrongPart(String text, String allowed) {
    boolean kept =
        (witness.type() == ConversationOperation.LAST
                || witness.type() == ConversationOperation.POP)
            && writers(Token.of(text)).stream().filter(this::inScope).count() == 1
            && laterCalls()
                .filter(
                    call ->
                        call.type() == ConversationOperation.HISTORY
                            && call.client() == witness.client())
                .anyMatch(call -> tokens(call.answer().texts()).contains(Token.of(text)));
    String summary =
        "%s reads the wrong part of the conversation: it leaves out %s, which is still there"
            .formatted(witness.type().spelling(), Show.quoted(text));
    return kept ? Optional.of(violation(Anomaly.WRONG_PART, summary, allowed)) : Optional.empty();
  }

  Verdict.Violation duplicated(String text, String allowed) {
    return about(text, Anomaly.DUPLICATE, "shows more often than it was written", allowed);
  }

  Verdict.Violation inconsistent(String allowed) {
    String summary =
        witness.type().spelling() + " gave an answer that no order of the calls allows";
    return violation(Anomaly.INCONSISTENT, summary, allowed);
  }

  Verdict.Violation reordered(String allowed) {
    String summary = "the messages are in an order that cannot have happened";
    return violation(Anomaly.REORDER, summary, allowed);
  }

  Verdict.Violation torn(String allowed) {
    return violation(Anomaly.TORN_RECORD, "only a part of one write shows", allowed);
  }

  static List<String> tokens(List<String> texts) {
    return texts.stream().map(Token::of).toList();
  }

  /** Joins what was allowed with "or", shortest first. */
  static String either(Stream<String> choices) {
    List<String> all =
        choices
            .distinct()
            .sorted(
                Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
            .toList();
    String shown = String.join(" or ", all.subList(0, Math.min(MOST_SHOWN, all.size())));
    return all.size() > MOST_SHOWN ? shown + " or others" : shown;
  }
}
