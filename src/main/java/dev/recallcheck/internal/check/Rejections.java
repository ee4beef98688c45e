package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Kind;
import dev.recallcheck.internal.model.Model;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Unusual;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides whether a layer had the right to refuse a call. */
final class Rejections {
  private Rejections() {}

  /** Why the call's outcome is an error whatever the state, if it is. */
  static Optional<String> objection(Contract contract, Model model, Call call, List<Call> calls) {
    if (!(call.outcome() instanceof Outcome.Rejected)) {
      return Optional.empty();
    }
    Set<Unusual> unusual = Unusual.in(call.operation());
    if (unusual.isEmpty()) {
      boolean repeat =
          call.kind() == Kind.PUT_ALL
              && contract.records().repeatedId() == Contract.RepeatedId.REJECT
              && calls.stream().anyMatch(put -> mayHaveTakenId(contract, put, call));
      return repeat || model.refusal(call).isPresent()
          ? Optional.empty()
          : Optional.of("plain input");
    }
    boolean readsAccepted =
        !call.kind().writes()
            && unusual.equals(Set.of(Unusual.ID))
            && calls.stream().anyMatch(write -> wrote(contract, write, call));
    return readsAccepted ? Optional.of("to read what it had accepted") : Optional.empty();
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

  private static boolean wrote(Contract contract, Call write, Call read) {
    Operation operation = write.operation();
    List<String> ids = operation.ids();
    if (contract.records().ids() == Contract.Ids.STORE) {
      ids = write.answer() instanceof Answer.Ids given ? given.ids() : List.of();
    }
    return write.ok()
        && write.before(read)
        && write.kind() != Kind.UPDATE
        && !operation.texts().isEmpty()
        && operation.caller().equals(read.operation().caller())
        && ids.containsAll(read.operation().ids());
  }
}
