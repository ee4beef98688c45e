package dev.recallcheck.internal.memories.conversation;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.POP;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.check.Fact;
import dev.recallcheck.internal.check.WrongAnswer;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Compares a recorded wrong answer, text by text, with the calls that prove it wrong. */
final class ProvingCalls extends ConversationAnomalies {
  private final List<Call> others;
  private final Set<String> shown = new HashSet<>(seen);

  ProvingCalls(WrongAnswer wrong, List<Call> proof) {
    super(wrong, text -> text);
    this.others = proof.stream().filter(call -> !call.equals(witness)).toList();
  }

  @Override
  boolean wasRemoved(String text) {
    return others.stream()
        .filter(call -> call.before(witness) && removes(call, call.answer().texts().contains(text)))
        .filter(call -> !call.operation().texts().contains(text))
        .filter(call -> writersOf(text).stream().anyMatch(writer -> writer.before(call)))
        .anyMatch(call -> writersOf(text).stream().noneMatch(call::before));
  }

  /** Against the times of their writes, the order within one write, or another read. */
  @Override
  boolean isReordered() {
    List<String> once = seen.stream().filter(text -> writersOf(text).size() == 1).toList();
    long lastStart = Long.MIN_VALUE;
    for (String text : once) {
      Call writer = writersOf(text).get(0);
      if (writer.end().order() < lastStart) {
        return true;
      }
      lastStart = Math.max(lastStart, writer.start().order());
    }
    return Stream.concat(others.stream().map(call -> call.answer().texts()), batches())
        .anyMatch(texts -> !common(texts, once).equals(common(once, texts)));
  }

  private static List<String> common(List<String> texts, List<String> with) {
    return texts.stream().filter(new HashSet<>(with)::contains).toList();
  }

  /** The writes of several messages, of which the witness shows one that only they wrote. */
  private Stream<List<String>> batches() {
    return seen.stream()
        .map(this::writersOf)
        .filter(calls -> calls.size() == 1 && calls.get(0).operation().messages().size() > 1)
        .distinct()
        .map(calls -> calls.get(0).operation().texts());
  }

  @Override
  Optional<Fact> changed() {
    Values values = new Values(wrong.contract().fields());
    Set<Message> written = new HashSet<>();
    writes.forEach(write -> written.addAll(values.messages(write.operation().messages())));
    return witness.answer().messages().stream()
        .filter(message -> !written.contains(values.message(message)))
        .map(Message::content)
        .findFirst()
        .map(text -> (writersOf(text).isEmpty() ? Fact.Type.INVENTED : Fact.Type.CHANGED).of(text));
  }

  /** An answer that was right at some earlier time may as well be stale as the wrong part. */
  @Override
  Optional<Fact> incomplete() {
    return writes.stream()
        .filter(write -> write.ok() && write.before(witness) && !wrong.outdated())
        .flatMap(write -> write.operation().texts().stream())
        .reduce((older, newer) -> newer)
        .filter(newest -> !shown.contains(newest))
        .flatMap(this::missingFromPart)
        .or(() -> Fact.Type.PARTLY_WRITTEN.when(isTorn()))
        .or(this::missing);
  }

  /** A read may begin inside a write, if it is full, and a pop may have taken the end of one. */
  private boolean isTorn() {
    return writes.stream().noneMatch(call -> call.type() == POP)
        && batches().anyMatch(this::showsInPart);
  }

  private boolean showsInPart(List<String> batch) {
    boolean beginsInside = isFull() && batch.contains(seen.get(0));
    return beginsInside ? !shown.contains(batch.get(batch.size() - 1)) : !shown.containsAll(batch);
  }

  /** Whether the witness returned as many messages as it may, so that older ones do not show. */
  private boolean isFull() {
    Optional<Integer> size = Optional.of(seen.size());
    return witness.type() == POP
        || size.equals(witness.operation().count())
        || size.equals(wrong.contract().find(ConversationKeys.WINDOW));
  }

  private Optional<Fact> missing() {
    return others.stream()
        .filter(call -> call.ok() && !call.answer().equals(new Answer.Flag(false)))
        .filter(call -> call.before(witness) || !wrong.outdated())
        .flatMap(call -> missingOf(call).stream())
        .findFirst();
  }

  /** The newest text that the call wrote or read, and that the witness should show. */
  private Optional<Fact> missingOf(Call call) {
    boolean wrote = call.type().writes();
    List<String> texts = wrote ? call.operation().texts() : call.answer().texts();
    return texts.stream()
        .skip(isFull() ? Math.max(0, texts.size() - 1) : 0)
        .filter(text -> !shown.contains(text))
        .reduce((older, newer) -> newer)
        .map(
            text ->
                (isLate(text) ? Fact.Type.MISSING_UNTIL_LATER : Fact.Type.MISSING)
                    .missed(text, wrote));
  }

  private boolean isLate(String text) {
    List<Call> later = wrong.laterCalls().filter(witness::before).toList();
    return wrong.outdated()
        && later.stream().noneMatch(call -> call.operation().texts().contains(text))
        && later.stream().anyMatch(call -> call.answer().texts().contains(text));
  }
}
