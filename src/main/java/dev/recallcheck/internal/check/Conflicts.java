package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Outcome;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Decides whether a layer had the right to refuse a call as a conflict. That follows from the times
 * of the calls alone, whatever their order.
 */
final class Conflicts {
  private final Contract contract;

  /** The writes that overlap another. A store may see conflicts between scopes, as by page. */
  private final Set<Call> overlapping = Collections.newSetFromMap(new IdentityHashMap<>());

  private final Map<String, List<Call>> usersByEnd;

  Conflicts(Contract contract, List<Call> calls) {
    this.contract = contract;
    this.usersByEnd =
        calls.stream()
            .sorted(Comparator.comparingLong(call -> call.end().order()))
            .collect(Collectors.groupingBy(call -> call.operation().caller().user()));
    List<Call> writes =
        calls.stream()
            .filter(this::stores)
            .sorted(Comparator.comparingLong(call -> call.start().order()))
            .toList();
    Call lastToEnd = null;
    for (Call write : writes) {
      if (lastToEnd != null && lastToEnd.overlaps(write)) {
        Collections.addAll(overlapping, lastToEnd, write);
      }
      if (lastToEnd == null || lastToEnd.end().order() < write.end().order()) {
        lastToEnd = write;
      }
    }
  }

  /** Why the layer had no right to refuse the call; empty if it had, or did not. */
  Optional<String> objection(Call call) {
    if (!(call.outcome() instanceof Outcome.Conflict conflict) || conflict.underFault()) {
      return Optional.empty();
    }
    if (!call.type().writes()) {
      return Optional.of("which only a write may be");
    }
    if (!overlapping.contains(call) && !isStale(call)) {
      return Optional.of("although no other client's write overlapped it or was new to it");
    }
    return contract.conflicts()
        ? Optional.empty()
        : Optional.of("which the contract does not allow");
  }

  /** Whether its scope may have changed behind its client's back since that last looked. */
  private boolean isStale(Call write) {
    List<Call> calls = usersByEnd.getOrDefault(write.operation().caller().user(), List.of());
    int earlier = Bisection.first(0, calls.size(), i -> !calls.get(i).before(write));
    long looked = Long.MIN_VALUE;
    for (int i = earlier - 1; i >= 0 && calls.get(i).end().order() >= looked; i--) {
      Call call = calls.get(i);
      if (!contract.meet(call.operation(), write.operation())) {
        continue;
      }
      boolean own = call.client() == write.client() && call.instance() == write.instance();
      // A client cannot know what became of its own write either, if a fault hid that.
      if (mayHaveChanged(call) && (!own || call.outcome() instanceof Outcome.Unknown)) {
        return true;
      }
      if (own && bringsUpToDate(call, write)) {
        looked = Math.max(looked, call.start().order());
      }
    }
    return false;
  }

  private boolean mayHaveChanged(Call call) {
    return call.outcome() instanceof Outcome.Rejected
        ? Rejections.mayBeWrittenInPart(contract, call) && stores(call)
        : stores(call) && !call.conflicted();
  }

  /** Whether the call surely met the newest state of all that the write names. */
  private boolean bringsUpToDate(Call call, Call write) {
    boolean answered =
        call.ok() || (call.outcome() instanceof Outcome.Conflict refusal && !refusal.underFault());
    return answered
        && (call.type().has(Trait.SPANS_USER) || !write.type().has(Trait.SPANS_USER))
        && contract.visibility().of(call.type()) == Contract.Consistency.LINEARIZABLE
        && !call.operation().count().equals(Optional.of(0))
        && call.operation().ids().containsAll(write.operation().ids());
  }

  /** A read that refreshes a time to live is a write to the store. */
  private boolean stores(Call call) {
    Contract.Expiry expiry = contract.expiry();
    return call.type().writes()
        || (expiry != null && expiry.refreshOn().contains(Contract.Access.READ));
  }
}
