package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.APPEND;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.CLEAR;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.HISTORY;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.GET;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.LIST;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.PUT;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.SEARCH;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Simplifications that put a plainer operation or fault in the place of another. */
final class Swapping {
  /** Swapping and dropping at once is affordable only in a short case. */
  private static final int MOST_FOR_COMPOUNDS = 6;

  private final Profile profile;

  Swapping(Profile profile) {
    this.profile = profile;
  }

  Stream<Scenario> operations(Scenario scenario) {
    return scenario.invokes().stream()
        .flatMap(invoke -> plainer(scenario, invoke).map(scenario::replacing));
  }

  /** A read in each write's place: a caller that can harm another's data can often see it too. */
  Stream<Scenario> looks(Scenario scenario) {
    Optional<Caller> first = scenario.operations().stream().findFirst().map(Operation::caller);
    return scenario.invokes().stream()
        .filter(invoke -> invoke.operation().type().writes())
        .filter(invoke -> !first.equals(Optional.of(invoke.operation().caller())))
        .flatMap(this::asRead)
        .map(scenario::replacing);
  }

  /** A read in the place of any write: an error may need a client's call, and not its data. */
  Stream<Scenario> reads(Scenario scenario) {
    return scenario.invokes().stream()
        .filter(invoke -> invoke.operation().type().writes())
        .flatMap(this::asRead)
        .map(scenario::replacing);
  }

  private Stream<Invoke> asRead(Invoke write) {
    return plainest(write.operation()).stream()
        .filter(other -> !other.type().writes())
        .limit(1)
        .map(read -> write.withOperation(read).withCount(1));
  }

  /**
   * A swap that makes another step needless: a clear that races an append becomes a second append,
   * and the first message can go.
   */
  Stream<Scenario> operationsAndDrop(Scenario scenario) {
    if (scenario.size() > MOST_FOR_COMPOUNDS) {
      return Stream.empty();
    }
    Scenario staples = scenario.map(invoke -> staple(scenario, invoke).orElse(invoke));
    Stream<Scenario> swapped =
        scenario.invokes().stream()
            .flatMap(invoke -> staple(scenario, invoke).stream())
            .map(scenario::replacing);
    return Stream.concat(Stream.of(staples), swapped)
        .distinct()
        .flatMap(each -> Stream.concat(bareRaces(each), Dropping.singles(each)))
        .map(Racing::explored);
  }

  /** Two of a race's calls, and nothing else. */
  private static Stream<Scenario> bareRaces(Scenario scenario) {
    List<Scenario> bare = new ArrayList<>();
    for (Step.Race race : scenario.races()) {
      for (Invoke a : race.invokes()) {
        race.invokes().stream()
            .filter(b -> a.client() < b.client())
            .forEach(
                b -> bare.add(new Scenario(Scenario.race(race.mode(), List.of(a, b), List.of()))));
      }
    }
    return bare.stream();
  }

  private List<Operation> plainest(Operation operation) {
    Caller caller = operation.caller();
    List<Operation> others = new ArrayList<>();
    if (!operation.type().memory().identifiesItems()) {
      others.add(HISTORY.by(caller));
      others.add(CLEAR.by(caller));
      others.add(REPLACE.by(caller).withMessages(operation.messages()));
    } else {
      others.add(LIST.by(caller));
      operation.ids().stream()
          .limit(1)
          .forEach(id -> others.add(GET.by(caller).with(Argument.ID, id)));
      others.add(SEARCH.by(caller).with(Argument.QUERY, new Query("anything", 10)));
    }
    others.removeIf(other -> !profile.offers(other.type()));
    return others;
  }

  private Stream<Invoke> plainer(Scenario scenario, Invoke invoke) {
    Operation operation = invoke.operation();
    List<Operation> others = plainest(operation);
    if (operation.type().writes()) {
      // One read in a write's place tells enough. In the middle, it tells no more than a drop.
      int at = scenario.steps().indexOf(invoke);
      boolean middle = at >= 0 && at < scenario.steps().size() - 1;
      others.removeAll(
          others.stream().filter(other -> !other.type().writes()).skip(middle ? 0 : 1).toList());
    }
    return Stream.concat(
            others.stream().map(invoke::withOperation), staple(scenario, invoke).stream())
        .filter(other -> other.operation().type().ordinal() < operation.type().ordinal())
        .map(other -> other.operation().texts().isEmpty() ? other.withCount(1) : other);
  }

  /** An append or a put in the place of another write. */
  private static Optional<Invoke> staple(Scenario scenario, Invoke invoke) {
    Operation operation = invoke.operation();
    OperationType kind = operation.type();
    if (!kind.writes() || kind == ConversationOperation.APPEND || kind == RecordOperation.PUT) {
      return Optional.empty();
    }
    String fresh = Token.number(1000 + invoke.id());
    if (!kind.memory().identifiesItems()) {
      List<Message> messages =
          operation.messages().isEmpty() ? List.of(Message.of(fresh)) : operation.messages();
      return Optional.of(
          invoke.withOperation(APPEND.by(operation.caller()).withMessages(messages)));
    }
    String id =
        Stream.concat(Stream.of(operation), scenario.operations().stream())
            .flatMap(each -> each.ids().stream())
            .findFirst()
            .orElse("r1");
    MemoryRecord record =
        operation.records().isEmpty()
            ? new MemoryRecord(id, operation.texts().stream().findFirst().orElse(fresh))
            : operation.records().get(0);
    if (operation.find(Argument.METADATA).isPresent()) {
      record = record.withMetadata(operation.get(Argument.METADATA));
    }
    Invoke put = invoke.withOperation(PUT.by(operation.caller()).with(Argument.RECORD, record));
    return Optional.of(put.withCount(invoke.count() + Math.max(0, operation.records().size() - 1)));
  }

  /** A plainer or smaller write makes fewer requests, so its fault has to come earlier. */
  static Stream<Scenario> underEarlierFaults(Scenario scenario) {
    return scenario.invokes().stream()
        .filter(invoke -> invoke.strike() != null && invoke.strike().request() > 1)
        .flatMap(
            struck ->
                Stream.concat(
                        staple(scenario, struck).map(scenario::replacing).stream(),
                        Items.single(scenario))
                    .filter(plainer -> !plainer.invokes().contains(struck)))
        .flatMap(Swapping::faults);
  }

  /**
   * A fault on an earlier request, a reset for an orderly close, a reopen for a crash, a restart
   * for a kill, and an upgrade of all for one of one.
   */
  static Stream<Scenario> faults(Scenario scenario) {
    List<Scenario> plainer = new ArrayList<>();
    for (Invoke invoke : scenario.invokes()) {
      Step.Strike strike = invoke.strike();
      for (int request = 1; strike != null && request < Math.min(strike.request(), 6); request++) {
        plainer.add(scenario.replacing(invoke.withStrike(strike.at(request))));
      }
      if (strike != null && strike.orderly()) {
        Step.Strike reset = new Step.Strike(strike.fault(), strike.request());
        plainer.add(scenario.replacing(invoke.withStrike(reset)));
      }
    }
    for (int at = 0; at < scenario.steps().size(); at++) {
      if (scenario.steps().get(at) instanceof Invoke invoke
          && invoke.strike() != null
          && invoke.strike().fault() == Fault.CRASH) {
        // The call may only be there for the new instance that its crash brings.
        plainer.add(scenario.with(at, List.of(new Step.Disrupt(Fault.REOPEN, null))));
      }
      if (scenario.steps().get(at) instanceof Step.Disrupt disrupt) {
        Fault fault = disrupt.fault() == Fault.KILL ? Fault.RESTART : Fault.REOPEN;
        plainer.add(scenario.with(at, List.of(new Step.Disrupt(fault, null))));
      }
    }
    return plainer.stream();
  }
}
