package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Violations;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Mode;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Scenarios and failures in few words. Every call is Alice's, by client 0, unless it says so. */
public final class Cases {
  public static final Caller ALICE = new Caller("alice", "s1", null);
  public static final Caller BOB = new Caller("bob", "s1", null);
  public static final Message TOOL_CALL =
      new Message("assistant", "m8", Map.of(), List.of(new ToolCall("t1", "find", "{}")), null);
  public static final Message TOOL_RESULT = new Message("tool", "m9", Map.of(), List.of(), "t1");
  public static final Step REOPEN = new Step.Disrupt(Fault.REOPEN, null);
  public static final Profile OFFERS_ALL =
      new Profile(new LinkedHashSet<>(Memories.operations()), Set.of());

  private Cases() {}

  public static Scenario scenario(Step... steps) {
    return new Scenario(List.of(steps));
  }

  public static Invoke invoke(int id, Operation operation) {
    return new Invoke(id, 0, operation);
  }

  /** An append of the token with its id's number. */
  public static Invoke append(int id) {
    return append(id, ALICE, "m" + id);
  }

  public static Invoke append(int id, Caller caller, String content) {
    return invoke(id, Operations.append(caller, List.of(Message.of(content))));
  }

  public static Invoke append(int id, Message... messages) {
    return invoke(id, Operations.append(ALICE, List.of(messages)));
  }

  public static Message message(int token) {
    return Message.of("m" + token);
  }

  public static Invoke tagged(int id, Map<String, Object> metadata) {
    return append(id, message(id).withMetadata(metadata));
  }

  public static Invoke history(int id) {
    return invoke(id, Operations.history(ALICE, null));
  }

  public static Invoke last(int id, int count) {
    return invoke(id, Operations.history(ALICE, count));
  }

  public static Invoke whole(int id, OperationType type) {
    return invoke(id, Operations.whole(type, ALICE));
  }

  public static MemoryRecord numbered(int n) {
    return new MemoryRecord("r" + n, "m" + n);
  }

  public static Invoke put(int id) {
    return put(id, numbered(id));
  }

  public static Invoke put(int id, MemoryRecord record) {
    return invoke(id, Operations.put(ALICE, record));
  }

  public static Invoke putAll(int id, MemoryRecord... records) {
    return invoke(id, Operations.putAll(ALICE, List.of(records)));
  }

  public static Invoke byId(int id, OperationType type, String record) {
    return invoke(id, Operations.byId(type, ALICE, record));
  }

  public static Invoke update(int id, String text, Map<String, Object> metadata) {
    return invoke(id, Operations.update(ALICE, "r1", text, metadata));
  }

  public static Invoke search(int id, Query query) {
    return invoke(id, Operations.search(ALICE, query));
  }

  public static Invoke as(Caller other, Invoke invoke) {
    return scenario(invoke).rewrite(Rewrite.CALLERS.by(caller -> other)).invokes().get(0);
  }

  public static Invoke struck(Invoke invoke, Fault fault, int request) {
    return invoke.withStrike(new Step.Strike(fault, request));
  }

  public static Step hours(int hours) {
    return new Step.Advance(Duration.ofHours(hours));
  }

  public static Step.Race gated(List<Integer> schedule, Invoke... invokes) {
    return new Step.Race(Mode.GATED, List.of(invokes), schedule);
  }

  /** A race without a schedule, in which each call has a client of its own. */
  public static Step.Race race(Mode mode, Invoke... invokes) {
    List<Invoke> apart =
        IntStream.range(0, invokes.length).mapToObj(at -> invokes[at].withClient(at)).toList();
    return new Step.Race(mode, apart, List.of());
  }

  public static List<String> written(Scenario scenario) {
    return scenario.invokes().stream()
        .flatMap(invoke -> invoke.calls().stream())
        .flatMap(call -> call.texts().stream())
        .toList();
  }

  /** A read as it ran, having shown these messages. */
  public static Call showing(Invoke read, String... contents) {
    List<Message> messages = Stream.of(contents).map(Message::of).toList();
    return ended(read, new Outcome.Ok(new Answer.Messages(messages)));
  }

  public static Call ended(Invoke invoke, Outcome outcome) {
    Moment now = new Moment(0, 0, 0, 0);
    return new Call(invoke.id(), invoke.client(), 0, invoke.operation(), outcome, now, now);
  }

  public static Failure failure(Scenario scenario, Anomaly anomaly, String blamed, Call witness) {
    return new Failure(scenario, Violations.of(anomaly, blamed, witness));
  }

  /** Such as "1 2h gated{3 4} reopen 5!": ids, clock moves, races, and a mark for a strike. */
  public static List<String> outlines(Stream<Scenario> scenarios) {
    return scenarios.map(scenario -> outline(scenario.steps())).toList();
  }

  private static String outline(List<? extends Step> steps) {
    return steps.stream().map(Cases::outline).collect(Collectors.joining(" "));
  }

  private static String outline(Step step) {
    if (step instanceof Invoke invoke) {
      return invoke.id()
          + (invoke.count() > 1 ? "x" + invoke.count() : "")
          + (invoke.strike() == null ? "" : "!");
    }
    if (step instanceof Step.Race race) {
      return Words.of(race.mode()) + "{" + outline(race.invokes()) + "}";
    }
    return step instanceof Step.Advance move
        ? Show.duration(move.by())
        : Words.of(((Step.Disrupt) step).fault());
  }
}
