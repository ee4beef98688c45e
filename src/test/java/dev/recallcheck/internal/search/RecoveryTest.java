package dev.recallcheck.internal.search;

import static dev.recallcheck.internal.search.ByHand.anomaly;
import static dev.recallcheck.internal.search.ByHand.append;
import static dev.recallcheck.internal.search.ByHand.race;
import static dev.recallcheck.internal.search.ByHand.run;
import static dev.recallcheck.internal.search.ByHand.start;
import static dev.recallcheck.internal.search.ByHand.struck;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.ListMemory;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

class RecoveryTest {
  private static final Duration BRIEFLY = Duration.ofMillis(300);
  private static final Duration FOR_EVER = Duration.ofDays(10_000);
  private static final Step.Invoke WRITE = append(1, 0);
  private static final Step.Invoke REFUSED = struck(append(2, 0), Fault.REFUSE);

  /** Fails fast for a while after any error of its one connection. */
  private static class Breaker extends ListMemory {
    long openUntil;
    Clock clock = Clock.systemUTC();
    private final Duration open;
    private Jedis redis = connect();

    Breaker(Context context, Duration open) {
      super(context);
      this.open = open;
    }

    <T> T guarded(Callable<T> call) throws Exception {
      if (clock.millis() < openUntil) {
        throw new IOException("the breaker is open");
      }
      try {
        return call.call();
      } catch (JedisException e) {
        redis = connect();
        openUntil = clock.millis() + open.toMillis();
        throw e;
      }
    }

    @Override
    public void append(String user, String session, List<Message> messages) throws Exception {
      guarded(() -> redis.rpush(key(user, session), messages.get(0).content()));
    }

    @Override
    public List<Message> history(String user, String session) throws Exception {
      return guarded(() -> redis.lrange(key(user, session), 0, -1)).stream()
          .map(Message::of)
          .toList();
    }
  }

  private static class Clocked extends Breaker {
    Clocked(Context context, Duration open, Clock timer) {
      super(context, open);
      clock = timer;
    }

    @Override
    public Set<Feature> features() {
      return Set.of(Feature.CLOCK);
    }
  }

  private static void assertPassesAndReadsBack(JudgedRun trial) {
    assertThat(trial.passed()).as("%s", trial.verdict()).isTrue();
    assertThat(trial.run().history().calls())
        .anyMatch(call -> call.step() == Call.CLOSING && call.answer().texts().contains("m1"));
  }

  @Test
  void aCircuitBreakerPassesWithinItsRecoveryAndIsAnErrorWithoutOne() {
    try (Engine engine = start(context -> new Breaker(context, BRIEFLY), "recovery: 1s")) {
      assertPassesAndReadsBack(run(engine, WRITE, REFUSED, append(3, 0)));
      assertPassesAndReadsBack(run(engine, WRITE, race(REFUSED, append(3, 1), 2, 3)));
    }
    try (Engine engine = start(context -> new Breaker(context, FOR_EVER), "recovery: none")) {
      assertThat(anomaly(run(engine, WRITE, REFUSED))).contains(Anomaly.ERROR);
    }
  }

  @Test
  void aCallThatLeavesItsThreadInterruptedStillGetsItsPauses() {
    try (Engine engine =
        start(
            context ->
                new Breaker(context, BRIEFLY) {
                  @Override
                  <T> T guarded(Callable<T> call) throws Exception {
                    if (clock.millis() < openUntil) {
                      Thread.currentThread().interrupt();
                    }
                    return super.guarded(call);
                  }
                },
            "recovery: 10s")) {
      JudgedRun trial = run(engine, WRITE, REFUSED);
      assertPassesAndReadsBack(trial);
      assertThat(trial.run().history().calls())
          .filteredOn(call -> call.outcome() instanceof Outcome.Unknown)
          .hasSizeLessThan(15);
    }
  }

  @Test
  void eachClientHasItsRecoveryFromWhenItRunsIntoARestart() {
    try (Engine engine = start(context -> new Breaker(context, BRIEFLY), "recovery: 400ms")) {
      Step restart = new Step.Disrupt(Fault.RESTART, null);
      assertPassesAndReadsBack(run(engine, WRITE, append(2, 1), append(3, 2), restart));
    }
  }

  @Test
  void writesThatNeverRecoverAreAnErrorThoughReadsWork() {
    try (Engine engine =
        start(
            context ->
                new Breaker(context, FOR_EVER) {
                  @Override
                  public List<Message> history(String user, String session) throws Exception {
                    return new ListMemory(context).history(user, session);
                  }
                },
            "recovery: 300ms")) {
      assertThat(anomaly(run(engine, REFUSED, append(3, 0)))).contains(Anomaly.ERROR);
    }
  }

  @Test
  void aWriteThatIsSwallowedWhileTheBreakerIsOpenIsLost() {
    try (Engine engine =
        start(
            context ->
                new Clocked(context, Duration.ofMinutes(1), context.clock()) {
                  @Override
                  public void append(String user, String session, List<Message> messages)
                      throws Exception {
                    if (clock.millis() >= openUntil) {
                      super.append(user, session, messages);
                    }
                  }
                },
            "recovery: 365d\nttl: 1h\nrefreshOn: [write]")) {
      assertThat(anomaly(run(engine, WRITE, REFUSED, append(3, 0)))).contains(Anomaly.LOST_WRITE);
    }
  }

  @Test
  void theWaitIsSkippedForALayerThatFollowsTheClock() {
    Duration open = Duration.ofMinutes(50);
    try (Engine engine = start(c -> new Clocked(c, open, c.clock()), "recovery: 1h")) {
      assertPassesAndReadsBack(run(engine, WRITE, REFUSED, append(3, 0)));
    }
  }

  @Test
  void aLayerThatDeclaresTheClockMayHaveABreakerOnRealTime() {
    try (Engine engine = start(c -> new Clocked(c, BRIEFLY, Clock.systemUTC()), "recovery: 1h")) {
      assertPassesAndReadsBack(run(engine, WRITE, REFUSED));
    }
  }

  /** It fails a few calls while it reconnects, and meanwhile another connection gets answers. */
  @ParameterizedTest
  @ValueSource(strings = {"PING", "EXISTS"})
  void aHeartbeatIsNoReconnection(String heartbeat) {
    try (Engine engine =
        start(
            context ->
                new ListMemory(context) {
                  private int failures;

                  {
                    beat();
                  }

                  private void beat() {
                    try (Jedis redis = connect()) {
                      assertThat(heartbeat.equals("PING") ? redis.ping() : redis.exists("alive"))
                          .isNotNull();
                    }
                  }

                  @Override
                  public void append(String user, String session, List<Message> messages)
                      throws Exception {
                    failures = 3;
                    super.append(user, session, messages);
                    failures = 0;
                  }

                  @Override
                  public List<Message> history(String user, String session) throws Exception {
                    if (failures-- > 0) {
                      beat();
                      throw new IOException("still reconnecting");
                    }
                    return super.history(user, session);
                  }
                },
            "recovery: none")) {
      assertPassesAndReadsBack(run(engine, WRITE, struck(append(2, 0), Fault.DROP_REQUEST)));
    }
  }
}
