package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.Unusual;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Cuts the calls of a small history into the parts that {@link BruteForce} puts in order. */
final class CallParts {
  private final Contract contract;
  private final PlainModel model;
  private final History history;

  /** Every record that there may be. */
  private final List<Place> keys;

  /** The entries that some write may add to. No other has a state to speak of. */
  private final Set<Object> written = new LinkedHashSet<>();

  enum Kind {
    CERTAIN,
    OPTIONAL,
    /** The state must give the layer a reason to reject the call. */
    REFUSAL,
    /** An outage that may lose writes. */
    LOSS
  }

  /**
   * What happens at one instant. Parts compare by identity.
   *
   * <p>{@code piece} is the call cut down to this part, {@code key} the one record that it concerns
   * if the call goes record by record, and {@code rank} its place among the parts that keep an
   * order.
   */
  static final class Part {
    final Kind kind;
    final Call call;
    final Call piece;
    final Object key;
    final int rank;

    Part(Kind kind, Call call, Call piece, Object key, int rank) {
      this.kind = kind;
      this.call = call;
      this.piece = piece;
      this.key = key;
      this.rank = rank;
    }

    boolean mustPrecede(Part other) {
      return call.before(other.call) || (call == other.call && rank < other.rank);
    }
  }

  CallParts(Contract contract, History history, List<Place> keys) {
    this.contract = contract;
    this.model = new PlainModel(contract);
    this.history = history;
    this.keys = keys;
    for (Call call : history.calls()) {
      Caller caller = call.operation().caller();
      if (!model.hasRecords()) {
        written.add(caller);
      } else if (call.type().has(Trait.ADDS) || call.type() == NewOperations.KEEP_ONLY) {
        boolean anyId = contract.storeChoosesIds() && call.type().has(Trait.ADDS) && !call.ok();
        ownKeys(call).filter(key -> anyId || ids(call).contains(key.id())).forEach(written::add);
      }
    }
  }

  List<Part> losses() {
    List<Part> losses = new ArrayList<>();
    for (History.Outage outage : history.outages()) {
      if (contract.durability() == Contract.Durability.NONE
          || (contract.durability() == Contract.Durability.RESTART
              && outage.fault() == Fault.KILL)) {
        Call when = new Call(0, 0, 0, null, null, outage.at(), outage.at());
        for (Object key : written) {
          // Only a stale read can see the order in which the entries fall back.
          int rank = contract.visibility().reads().isEmpty() ? losses.size() : 0;
          losses.add(new Part(Kind.LOSS, when, when, key, rank));
        }
      }
    }
    return losses;
  }

  List<List<Part>> ways(Call call) {
    if (call.ok()) {
      boolean wrong = model.hasRecords() && model.records.objection(call) != null;
      return wrong ? List.of() : List.of(parts(call, call, Kind.CERTAIN));
    }
    if (call.outcome() instanceof Outcome.Unknown) {
      // A read that nobody saw can only refresh, and else would just multiply the orders.
      return call.type().writes() || contract.expiry() != null
          ? optionalParts(call)
          : List.of(List.of());
    }
    if (call.outcome() instanceof Outcome.Conflict conflict) {
      boolean allowed = conflict.underFault() || (contract.conflicts() && hasRival(call));
      return allowed ? List.of(List.of()) : List.of();
    }
    Operation operation = call.operation();
    boolean inPart =
        inParts(call)
            && (operation.texts().size() > 1 || operation.type() == ConversationOperation.REPLACE);
    List<List<Part>> written = inPart ? optionalParts(call) : List.of(List.of());
    if (!Unusual.in(operation).isEmpty()) {
      return written;
    }
    List<List<Part>> ways = new ArrayList<>();
    for (String id : operation.ids()) {
      Place refused = new Place(operation.caller(), id);
      for (List<Part> way : written) {
        List<Part> others = way.stream().filter(part -> !refused.equals(part.key)).toList();
        ways.add(plus(others, List.of(new Part(Kind.REFUSAL, call, call, refused, 0))));
      }
    }
    return ways;
  }

  private boolean hasRival(Call write) {
    boolean readsStore =
        contract.expiry() != null && contract.expiry().refreshOn().contains(Contract.Access.READ);
    return history.calls().stream()
        .filter(other -> other != write && (other.type().writes() || readsStore))
        .anyMatch(other -> other.overlaps(write) || isNewTo(write, other));
  }

  private boolean isNewTo(Call write, Call other) {
    Predicate<Call> earlierThere =
        call -> call.before(write) && call.operation().caller().equals(write.operation().caller());
    boolean changed =
        other.outcome() instanceof Outcome.Rejected
            ? other.type().writes() && Rejections.mayBeWrittenInPart(contract, other)
            : !other.conflicted();
    return earlierThere.test(other)
        && changed
        && (other.client() != write.client() || other.outcome() instanceof Outcome.Unknown)
        && history.calls().stream()
            .filter(earlierThere)
            .filter(own -> own.client() == write.client() && other.before(own))
            .filter(own -> own.ok() || own.outcome().equals(write.outcome()))
            .filter(own -> own.type().writes() || contract.visibility().reads().isEmpty())
            .filter(own -> own.operation().count().orElse(1) > 0)
            .noneMatch(own -> own.operation().ids().containsAll(write.operation().ids()));
  }

  /** A store that chooses ids and did not answer may have chosen any. */
  private List<List<Part>> optionalParts(Call call) {
    if (!contract.storeChoosesIds() || call.operation().records().isEmpty()) {
      return List.of(parts(call, call, Kind.OPTIONAL));
    }
    List<List<String>> answers = List.of(List.of());
    for (int i = 0; i < call.operation().records().size(); i++) {
      answers =
          answers.stream()
              .flatMap(ids -> ownKeys(call).map(key -> plus(ids, List.of(key.id()))))
              .toList();
    }
    return answers.stream()
        .map(ids -> call.ending(new Outcome.Ok(new Answer.Ids(ids)), call.end()))
        .map(answered -> parts(call, answered, Kind.OPTIONAL))
        .toList();
  }

  private List<Part> parts(Call call, Call answered, Kind kind) {
    Operation operation = call.operation();
    List<Part> parts = new ArrayList<>();
    if (!model.hasRecords()) {
      for (Operation piece : model.conversations.parts(operation)) {
        parts.add(new Part(kind, call, call.doing(piece), null, parts.size()));
      }
    } else if (!inParts(call)) {
      parts.add(new Part(kind, call, answered, null, 0));
    } else if (call.type() == RecordOperation.PUT_ALL) {
      for (MemoryRecord record : operation.records()) {
        String id = ids(answered).get(parts.size());
        Call put = call.doing(Operations.put(operation.caller(), record.withId(id)));
        Place key = new Place(operation.caller(), id);
        int rank = (int) parts.stream().filter(part -> part.key.equals(key)).count();
        parts.add(
            new Part(kind, call, put.ending(new Outcome.Ok(Answer.DONE), call.end()), key, rank));
      }
    } else {
      scanned(call).forEach(key -> parts.add(new Part(kind, call, call, key, 0)));
      if (parts.isEmpty()) {
        parts.add(new Part(kind, call, call, null, 0));
      }
    }
    return parts;
  }

  private boolean inParts(Call call) {
    return call.type().has(Trait.MANY_ITEMS) && !contract.atomic().contains(call.type());
  }

  List<?> concerned(Part part) {
    Caller caller = part.call.operation().caller();
    if (!model.hasRecords()) {
      return List.of(caller);
    }
    if (part.key != null) {
      return List.of(part.key);
    }
    List<String> ids = ids(part.piece);
    return ids.isEmpty()
        ? scanned(part.call)
        : ids.stream().map(id -> new Place(caller, id)).toList();
  }

  /**
   * The records that a call without ids may concern: its caller's, and for a read those lent to
   * them.
   */
  private List<Place> scanned(Call call) {
    String user = call.operation().caller().user();
    Stream<Place> lent =
        keys.stream()
            .filter(key -> !call.type().writes())
            .filter(
                key ->
                    history.calls().stream()
                        .anyMatch(
                            share ->
                                share.operation().readers().contains(user)
                                    && share.operation().caller().equals(key.scope())
                                    && (ids(share).contains(key.id())
                                        || (!share.ok() && contract.storeChoosesIds()))));
    return Stream.concat(ownKeys(call), lent).filter(written::contains).toList();
  }

  private Stream<Place> ownKeys(Call call) {
    return keys.stream().filter(key -> key.scope().equals(call.operation().caller()));
  }

  private static List<String> ids(Call call) {
    return call.answer() instanceof Answer.Ids answer ? answer.ids() : call.operation().ids();
  }

  static <T> List<T> plus(List<T> some, List<T> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }
}
