package dev.recallcheck.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.ListMemory;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.run.Execution;
import dev.recallcheck.internal.run.JavaLayer;
import dev.recallcheck.internal.run.Layer;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.run.Subject;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.List;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.args.ClientPauseMode;

/** What goes wrong around the layer's calls, and is not the layer's doing. */
class OwnTroubleTest {
  private static final Contract IN_TURN =
      Contracts.with(Contracts.defaults(Operations.CONVERSATION), "concurrentCalls: false");

  private static Run run(Adapter.Factory<?> factory, Step step) {
    Layer.Opener layer = JavaLayer.opener(factory);
    Subject subject = new Subject(layer, layer, Subject.Topology.REPLICAS);
    try (Engine engine =
            Engine.start(subject, ServerSpec.of(ServerTypes.named("redis")), IN_TURN, text -> {});
        Execution execution = Execution.watched(engine.setup(), new Scenario(List.of(step)))) {
      execution.runSteps();
      return execution.result();
    }
  }

  @Test
  void anExceptionOnOneOfOurThreadsStopsTheCheckWithItsCause() {
    Step.Invoke withoutOperation = new Step.Invoke(1, 0, null);
    Step race = new Step.Race(Step.Mode.FREE, List.of(withoutOperation), List.of());

    assertThatThrownBy(() -> run(ListMemory::new, race))
        .isInstanceOf(SetupException.class)
        .hasCauseInstanceOf(NullPointerException.class);
  }

  @Test
  void aRunWhoseRequestMayStillLandProvesNothing() {
    Adapter.Factory<ListMemory> leavesEarly =
        context ->
            new ListMemory(context) {
              private final Jedis redis = new Jedis(context.host(), context.port(), 60_000);

              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                if (!user.equals("late")) {
                  super.append(user, session, messages);
                  return;
                }
                redis.clientPause(7000, ClientPauseMode.WRITE);
                var connection = redis.getConnection();
                connection.sendCommand(Protocol.Command.RPUSH, "late", "m");
                connection.getMany(0);
                Thread.sleep(1000);
              }
            };
    var append = Operations.append(new Caller("late", "s1", null), List.of(Message.of("m")));

    assertThat(run(leavesEarly, new Step.Invoke(1, 0, append)).tripped()).isTrue();
  }
}
