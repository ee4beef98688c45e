package dev.recallcheck.internal.triage;

import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.struck;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.ListMemory;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Engines;
import dev.recallcheck.internal.shrink.Failure;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A wrong answer is a stale read only if the same read is right later. */
class StaleReadsTest {
  /** The name of the failure of a layer that shows nothing in so many reads after its first. */
  private static Anomaly name(Scenario scenario, int emptyReads) {
    Adapter.Factory<?> layer =
        context ->
            new ListMemory(context) {
              private final AtomicInteger answers = new AtomicInteger();

              @Override
              public List<Message> history(String user, String session) throws Exception {
                List<Message> all = super.history(user, session);
                int before = answers.getAndIncrement();
                return before > 0 && before <= emptyReads ? List.of() : all;
              }
            };
    try (Engine engine = Engines.onRedis(layer, null)) {
      Failure failure = new ScenarioRunner(engine.setup()).run(scenario).failure().orElseThrow();
      assertThat(failure.violation().mayBeStale()).isTrue();
      return StaleReads.named(engine.setup(), failure).anomaly();
    }
  }

  @Test
  void anAnswerThatIsWrongOnlyBesideAnotherReadIsStaleOnlyIfItChanges() {
    // The write may or may not have happened, until the first read shows that it did.
    Scenario doubtful = scenario(struck(append(1), Fault.DROP_REPLY, 1), history(2), history(3));

    assertThat(name(doubtful, Integer.MAX_VALUE)).isEqualTo(Anomaly.LOST_WRITE);
    assertThat(name(doubtful, 3)).isEqualTo(Anomaly.STALE_READ);
  }
}
