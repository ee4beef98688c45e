package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.longterm.RecordKeys;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Model;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Unusual;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether a layer had the right to refuse a call. */
final class Rejections {
  private Rejections() {}

  /** Why the call's outcome is an error whatever the state, if it is. */
  static Optional<String> objection(Contract contract, Model model, Call call, List<Call> calls) {
    if (!(call.outcome() instanceof Outcome.Rejected)) {
      return Optional.empty();
    }
    if (mayRefuseInput(contract, call, calls)) {
      return Optional.empty();
    }
    boolean repeat =
        call.type() == RecordOperation.PUT_ALL
            && contract.get(RecordKeys.REPEATED_ID) == RecordKeys.RepeatedId.REJECT
            && calls.stream().anyMatch(put -> mayHaveTakenId(contract, put, call));
    return repeat || model.refusal(call).isPresent()
        ? Optional.empty()
        : Optional.of(whatWasRefused(contract, call, calls));
  }

  /** What a call refused, given that it had no right to. */
  static String whatWasRefused(Contract contract, Call call, List<Call> calls) {
    if (mayRefuseInput(contract, call, calls)) {
      return "a write that took effect";
    }
    if (Unusual.in(call.operation()).isEmpty()) {
      return "plain input";
    }
    return call.type().writes() ? "ids that a write had accepted" : "to read what it had accepted";
  }

  /**
   * Whether the input alone is reason enough. An unusual id is none once something is stored under
   * it, because what was stored can be read, changed and removed.
   */
  static boolean mayRefuseInput(Contract contract, Call call, List<Call> calls) {
    Set<Unusual> unusual = Unusual.in(call.operation());
    if (!unusual.equals(Set.of(Unusual.ID))) {
      return !unusual.isEmpty();
    }
    boolean adds =
        call.type() == ConversationOperation.APPEND || !call.operation().records().isEmpty();
    return adds || calls.stream().noneMatch(write -> accepted(contract, write, call));
  }

  private static boolean mayHaveTakenId(Contract contract, Call put, Call batch) {
    Operation operation = put.operation();
    List<String> ids = batch.operation().ids();
    if (put.equals(batch)) {
      return Set.copyOf(ids).size() < ids.size();
    }
    return !batch.before(put)
        && !operation.records().isEmpty()
        && contract.scope(operation.caller()).equals(contract.scope(batch.operation().caller()))
        && !Collections.disjoint(operation.ids(), ids);
  }

  private static boolean accepted(Contract contract, Call write, Call later) {
    Operation operation = write.operation();
    List<String> ids = operation.ids();
    if (contract.storeChoosesIds()) {
      ids = write.answer() instanceof Answer.Ids given ? given.ids() : List.of();
    }
    Caller writer = operation.caller();
    Caller caller = later.operation().caller();
    return write.ok()
        && write.before(later)
        && write.type() != RecordOperation.UPDATE
        && !write.answer().equals(new Answer.Flag(false))
        && !operation.texts().isEmpty()
        && contract.scope(writer).equals(contract.scope(caller))
        && isSameOrPlain(caller.session(), writer.session())
        && isSameOrPlain(caller.agent(), writer.agent())
        && ids.containsAll(later.operation().ids());
  }

  private static boolean isSameOrPlain(@Nullable String id, @Nullable String accepted) {
    return id == null || id.equals(accepted) || Show.isPlainName(id);
  }
}
