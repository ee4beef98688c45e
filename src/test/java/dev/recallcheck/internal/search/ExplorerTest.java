package dev.recallcheck.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.ListMemory;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.run.JavaLayer;
import dev.recallcheck.internal.run.Layer;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.List;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class ExplorerTest {
  /** Its append takes three requests, all on the conversation's own key. */
  private static final class Wordy extends ListMemory {
    Wordy(Context context) {
      super(context);
    }

    @Override
    public void append(String user, String session, List<Message> messages) throws Exception {
      super.append(user, session, messages);
      history(user, session);
      try (Jedis redis = connect()) {
        redis.expire(key(user, session), 3600);
      }
    }
  }

  private static List<List<Integer>> schedules(Engine engine, String otherSession) {
    List<Step.Invoke> calls = List.of(append(1, "s1"), append(2, otherSession));
    Scenario scenario = new Scenario(Scenario.race(Step.Mode.EXPLORED, calls, List.of()));
    return new ScenarioRunner(engine.setup())
        .all(scenario).stream()
            .map(trial -> trial.run().scenario().races().get(0).schedule())
            .toList();
  }

  private static Step.Invoke append(int id, String session) {
    Caller caller = new Caller("alice", session, null);
    return new Step.Invoke(id, id - 1, Operations.append(caller, List.of(Message.of("m" + id))));
  }

  @Test
  void callsOnDifferentKeysRunOnlyInTheirTwoOrdersAndOnOneKeyAreInterleaved() {
    Layer.Opener layer = JavaLayer.opener(Wordy::new);
    LayerUnderTest underTest = new LayerUnderTest(layer, layer, LayerUnderTest.Topology.REPLICAS);
    try (Engine engine =
        Engines.start(underTest, ServerSpec.of(ServerTypes.named("redis")), null)) {
      assertThat(schedules(engine, "s2"))
          .containsExactly(List.of(1, 1, 1, 2, 2, 2), List.of(2, 2, 2, 1, 1, 1));
      assertThat(schedules(engine, "s1"))
          .doesNotHaveDuplicates()
          .contains(List.of(1, 2, 2, 2, 1, 1), List.of(1, 1, 2, 2, 2, 1))
          .hasSizeGreaterThan(8);
    }
  }
}
