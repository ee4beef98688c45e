package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.conversation.Conversations;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Names a wrong answer about a conversation by the calls that prove it wrong. */
final class ProofNaming {
  private final WrongAnswer evidence;
  private final Call witness;
  private final List<Call> others;
  private final List<String> seen;
  private final Set<String> shown;
  private final List<Call> writes;

  /** By content, with a call as often as it wrote that. */
  private final Map<String, List<Call>> writers = new HashMap<>();

  ProofNaming(WrongAnswer evidence, List<Call> proof) {
    this.evidence = evidence;
    this.witness = evidence.witness();
    this.others = proof.stream().filter(call -> !call.equals(witness)).toList();
    this.seen = witness.answer().texts();
    this.shown = new HashSet<>(seen);
    this.writes = evidence.writes().filter(evidence::inScope).toList();
    for (Call write : writes) {
      for (Message message : write.operation().messages()) {
        writers.computeIfAbsent(message.content(), key -> new ArrayList<>()).add(write);
      }
    }
  }

  Violation name() {
    if (witness.type() == ConversationOperation.REPLACE_IF) {
      return evidence.inconsistent("");
    }
    return evidence
        .leaked("")
        .or(this::resurrection)
        .or(this::duplicate)
        .or(this::reorder)
        .or(this::corruption)
        .or(this::wrongPart)
        .or(this::torn)
        .or(this::missing)
        .orElseGet(() -> evidence.inconsistent(""));
  }

  private List<Call> writersOf(String text) {
    return writers.getOrDefault(text, List.of());
  }

  private Optional<Violation> resurrection() {
    return seen.stream()
        .filter(text -> others.stream().anyMatch(call -> removed(call, text)))
        .findFirst()
        .map(text -> evidence.resurrected(text, ""));
  }

  private boolean removed(Call call, String text) {
    return call.before(witness)
        && MessageNaming.removes(call, call.answer().texts().contains(text))
        && !call.operation().texts().contains(text)
        && writersOf(text).stream().anyMatch(writer -> writer.before(call))
        && writersOf(text).stream().noneMatch(call::before);
  }

  private Optional<Violation> duplicate() {
    Map<String, Integer> times = new HashMap<>();
    return seen.stream()
        .filter(writers::containsKey)
        .filter(text -> times.merge(text, 1, Integer::sum) > writersOf(text).size())
        .findFirst()
        .map(text -> evidence.duplicated(text, ""));
  }

  /** Against the times of their writes, the order within one write, or another read. */
  private Optional<Violation> reorder() {
    List<String> once = seen.stream().filter(text -> writersOf(text).size() == 1).toList();
    boolean reordered = false;
    long lastStart = Long.MIN_VALUE;
    for (String text : once) {
      Call writer = writersOf(text).get(0);
      reordered |= writer.end().order() < lastStart;
      lastStart = Math.max(lastStart, writer.start().order());
    }
    reordered |=
        Stream.concat(
                others.stream().map(call -> call.answer().texts()),
                batches().map(call -> call.operation().texts()))
            .anyMatch(texts -> !common(texts, once).equals(common(once, texts)));
    return reordered ? Optional.of(evidence.reordered("")) : Optional.empty();
  }

  private static List<String> common(List<String> texts, List<String> with) {
    return texts.stream().filter(new HashSet<>(with)::contains).toList();
  }

  /** The writes of several messages, of which the witness shows one that only they wrote. */
  private Stream<Call> batches() {
    return seen.stream()
        .map(this::writersOf)
        .filter(calls -> calls.size() == 1 && calls.get(0).operation().messages().size() > 1)
        .map(calls -> calls.get(0))
        .distinct();
  }

  private Optional<Violation> corruption() {
    Values values = new Values(evidence.contract().fields());
    Set<Message> written = new HashSet<>();
    writes.forEach(w -> w.operation().messages().forEach(m -> written.add(values.message(m))));
    return witness.answer().messages().stream()
        .filter(message -> !written.contains(values.message(message)))
        .findFirst()
        .map(message -> corrupted(message.content()));
  }

  private Violation corrupted(String text) {
    return writers.containsKey(text)
        ? evidence.about(text, Anomaly.CORRUPTION, "came back changed", "")
        : evidence.invented(text);
  }

  /** An answer that was right at some earlier time may as well be stale. */
  private Optional<Violation> wrongPart() {
    return writes.stream()
        .filter(write -> write.ok() && write.before(witness) && !evidence.outdated())
        .flatMap(write -> write.operation().texts().stream())
        .reduce((older, newer) -> newer)
        .filter(newest -> !shown.contains(newest))
        .flatMap(newest -> evidence.wrongPart(newest, ""));
  }

  /** A read may begin inside a write, if it is full, and a pop may have taken the end of one. */
  private Optional<Violation> torn() {
    boolean torn =
        writes.stream().noneMatch(call -> call.type() == ConversationOperation.POP)
            && batches().map(call -> call.operation().texts()).anyMatch(this::showsInPart);
    return torn ? Optional.of(evidence.torn("")) : Optional.empty();
  }

  private boolean showsInPart(List<String> batch) {
    boolean beginsInside = isFull() && batch.contains(seen.get(0));
    return beginsInside ? !shown.contains(batch.get(batch.size() - 1)) : !shown.containsAll(batch);
  }

  /** Whether the witness returned as many messages as it may, so that older ones do not show. */
  private boolean isFull() {
    Integer last = witness.operation().count().orElse(null);
    return witness.type() == ConversationOperation.POP
        || Objects.equals(last, seen.size())
        || Objects.equals(evidence.contract().find(Conversations.WINDOW).orElse(null), seen.size());
  }

  private Optional<Violation> missing() {
    for (Call call : others) {
      boolean read = !call.type().writes();
      List<String> texts = new ArrayList<>(read ? call.answer().texts() : call.operation().texts());
      Collections.reverse(texts);
      Optional<String> lost =
          texts.stream()
              .limit(isFull() ? 1 : texts.size())
              .filter(text -> !shown.contains(text))
              .findFirst();
      if (lost.isPresent()
          && call.ok()
          && !call.answer().equals(new Answer.Flag(false))
          && (call.before(witness) || !evidence.outdated())) {
        return Optional.of(missing(lost.get(), read ? "was read" : "was acknowledged"));
      }
    }
    return Optional.empty();
  }

  private Violation missing(String text, String was) {
    return evidence.outdated() && showsLater(text)
        ? evidence.about(text, Anomaly.STALE_READ, was + ", and shows only in a later read", "")
        : evidence.about(text, Anomaly.LOST_WRITE, was + ", and is missing", "");
  }

  private boolean showsLater(String text) {
    List<Call> later =
        evidence.history().calls().stream()
            .filter(call -> witness.before(call) && evidence.inScope(call))
            .toList();
    return later.stream().noneMatch(call -> call.operation().texts().contains(text))
        && later.stream().anyMatch(call -> call.answer().texts().contains(text));
  }
}
