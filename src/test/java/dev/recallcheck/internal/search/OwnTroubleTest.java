package dev.recallcheck.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.ListMemory;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.run.Execution;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.List;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.args.ClientPauseMode;

/** What goes wrong around the layer's calls, and is not the layer's doing. */
class OwnTroubleTest {
  private static Run run(Adapter.Factory<?> factory, Step step) {
    try (Engine engine = ByHand.start(factory, "concurrentCalls: false");
        Execution execution = Execution.watched(engine.setup(), new Scenario(List.of(step)))) {
      execution.runSteps();
      return execution.result();
    }
  }

  @Test
  void anExceptionOnOneOfOurThreadsStopsTheCheckWithItsCause() {
    // A client's thread asks for the message once the layer's call has ended.
    Exception indescribable =
        new Exception() {
          @Override
          public String getMessage() {
            throw new ArithmeticException();
          }
        };
    Adapter.Factory<ListMemory> layer =
        context ->
            new ListMemory(context) {
              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                if (user.equals("odd")) {
                  throw indescribable;
                }
                super.append(user, session, messages);
              }
            };
    Step race = new Step.Race(Step.Mode.FREE, List.of(ByHand.append(1, 0, "odd")), List.of());

    assertThatThrownBy(() -> run(layer, race))
        .isInstanceOf(SetupException.class)
        .hasCauseInstanceOf(ArithmeticException.class);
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
