package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.IdField;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Unusual;
import dev.recallcheck.internal.scenario.History;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether a layer had the right to refuse a call. */
public final class Rejections {
  private Rejections() {}

  /** Whether the items before the refused one may be written already. */
  public static boolean mayBeWrittenInPart(Contract contract, Call call) {
    OperationType type = call.type();
    return type.has(Trait.MANY_ITEMS)
        && !contract.atomic().contains(type)
        && (call.operation().texts().size() > 1 || type.takes(Argument.REPLACEMENT));
  }

  /** What a call refused, given that it had no right to. */
  static String whatWasRefused(Contract contract, Call call, History history) {
    if (mayRefuseInput(contract, call, history)) {
      return "a write that took effect";
    }
    if (Unusual.in(call.operation()).isEmpty()) {
      return "plain input";
    }
    if (hasOnlyPromisedIds(contract, call)) {
      return "ids that the contract's input accepts";
    }
    return call.type().writes() ? "ids that a write had accepted" : "to read what it had accepted";
  }

  /**
   * Whether the input alone is reason enough. An unusual id is none once something is stored under
   * it, because what was stored can be read, changed and removed.
   */
  static boolean mayRefuseInput(Contract contract, Call call, History history) {
    // In a run of our own, the layer was given only what it accepts.
    if (history.recorded() && !contract.input().accepts(call.operation())) {
      return true;
    }
    Set<Unusual> unusual = Unusual.in(call.operation());
    if (!unusual.equals(Set.of(Unusual.ID))) {
      return !unusual.isEmpty();
    }
    return !hasOnlyPromisedIds(contract, call)
        && (call.type().has(Trait.ADDS)
            || history.calls().stream().noneMatch(write -> accepted(contract, write, call)));
  }

  private static boolean hasOnlyPromisedIds(Contract contract, Call call) {
    return IdField.in(call.operation()).stream()
        .allMatch(id -> Show.isPlainName(id.getValue()) || isPromised(contract, id.getKey()));
  }

  /** An id that the store chooses is whatever the store makes it. */
  private static boolean isPromised(Contract contract, IdField field) {
    return contract.input().hasPattern(field)
        && !(field == IdField.ITEM && contract.storeChoosesIds());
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
        && !write.type().has(Trait.EDITS)
        && !write.answer().equals(new Answer.Flag(false))
        && !operation.texts().isEmpty()
        && contract.meet(operation, later.operation())
        && isSameOrPlain(caller.session(), writer.session())
        && isSameOrPlain(caller.agent(), writer.agent())
        && ids.containsAll(later.operation().ids());
  }

  private static boolean isSameOrPlain(@Nullable String id, @Nullable String accepted) {
    return id == null || id.equals(accepted) || Show.isPlainName(id);
  }
}
