package dev.recallcheck.missed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.cli.BuiltIn;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Engines;
import dev.recallcheck.internal.search.SearchMode;
import dev.recallcheck.internal.search.Summary;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The layers are what they claim to be, whatever a search makes of them. */
class MissedLayersTest {
  private static final Caller U = Caller.of("u");
  private static final Caller V = Caller.of("v");
  private static final Caller CHAT = new Caller("u", "s", null);
  private static final MemoryRecord RECORD = new MemoryRecord("r1", "m1");
  private static final Query QUERY = new Query("m1", 1);

  @ParameterizedTest
  @EnumSource
  void aScenarioShowsTheMistakeAndPassesWithoutIt(MissedCase missed) {
    Scenario scenario = new Scenario(stepsThatShow(missed));
    try (Engine broken = missed.startBroken();
        Engine correct = missed.startCorrect()) {
      Replay failing = Engines.replay(broken, scenario, 1);
      assertThat(failing.status()).as(failing.text()).isEqualTo(Status.FAIL);
      assertThat(failing.failed().failure().anomaly()).as(failing.text()).isIn(missed.anomalies());

      Replay passing = Engines.replay(correct, scenario, 1);
      assertThat(passing.status()).as(passing.text()).isEqualTo(Status.PASS);
    }
  }

  // The case that is left out has the same correct layer as another.
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "DROPS_REPEATED_RESULT")
  void theCorrectLayerPassesTheWholeSweep(MissedCase missed, @TempDir Path reports) {
    try (Engine engine = missed.startCorrect()) {
      Summary summary =
          engine.check(
              BuiltIn.settings(missed.toString(), 1, SearchMode.SWEEP, null, null, reports));
      assertThat(summary.status()).as(summary.text()).isEqualTo(Status.PASS);
    }
  }

  private static List<Step> stepsThatShow(MissedCase missed) {
    Step.Strike dropped = new Step.Strike(Fault.DROP_REQUEST, 1);
    Step.Invoke put = call(1, 0, Operations.put(U, RECORD));
    return switch (missed) {
      case UPDATES_OWNER ->
          List.of(
              put,
              call(2, 0, Operations.update(U, "r1", null, Map.of("user_id", "v"))),
              call(3, 0, RecordOperation.LIST.by(V)));
      case GIVES_UP_SILENTLY -> List.of(append(1, 0).withStrike(dropped.followedBy(dropped.at(2))));
      case IGNORES_WORD_ORDER ->
          List.of(
              call(1, 0, Operations.put(Caller.of("a.b"), RECORD)),
              call(2, 0, RecordOperation.LIST.by(Caller.of("b.a"))));
      case FREES_ANY_LOCK ->
          List.of(
              race(
                  List.of(append(1, 0), append(2, 1).withStrike(dropped), append(3, 2)),
                  List.of(1, 1, 2, 2, 3, 3, 3, 3, 1)));
      case RESENDS_DELETION -> List.of(append(1, 0), clearAroundAnAppend());
      case FILLS_LATE ->
          List.of(
              put,
              race(
                  List.of(
                      call(2, 0, Operations.byId(RecordOperation.GET, U, "r1")),
                      call(3, 1, Operations.byId(RecordOperation.DELETE, U, "r1"))),
                  List.of(2, 2, 3, 2)));
      case SHARES_VECTORS ->
          List.of(
              put,
              call(2, 0, Operations.put(V, RECORD)),
              call(3, 0, Operations.byId(RecordOperation.DELETE, U, "r1")),
              call(4, 0, Operations.search(V, QUERY)));
      case SHORTENS_HITS ->
          List.of(
              put,
              call(2, 0, Operations.search(U, QUERY)),
              new Step.Advance(Duration.ofMinutes(45)));
      case DROPS_REPEATED_RESULT -> List.of(toolRound(1), toolRound(2));
    };
  }

  /** The read shows that the clear has happened, so its second deletion cannot pass for it. */
  private static Step clearAroundAnAppend() {
    Step.Invoke clear = call(2, 0, ConversationOperation.CLEAR.by(CHAT));
    return race(
        List.of(
            clear.withStrike(new Step.Strike(Fault.DROP_REPLY, 1)),
            append(3, 1),
            call(4, 1, Operations.history(CHAT, null))),
        List.of(2, 3, 4, 2));
  }

  private static Step toolRound(int id) {
    List<ToolCall> calls = List.of(new ToolCall("c1", "weather", "{}"));
    Message asking = new Message("assistant", "m" + (2 * id - 1), Map.of(), calls, null);
    Message result = new Message("tool", "m" + 2 * id, Map.of(), List.of(), "c1");
    return call(id, 0, Operations.append(CHAT, List.of(asking, result)));
  }

  private static Step race(List<Step.Invoke> calls, List<Integer> schedule) {
    return new Step.Race(Step.Mode.GATED, calls, schedule);
  }

  private static Step.Invoke append(int id, int client) {
    return call(id, client, Operations.append(CHAT, List.of(Message.of("m" + id))));
  }

  private static Step.Invoke call(int id, int client, Operation operation) {
    return new Step.Invoke(id, client, operation);
  }
}
