package dev.recallcheck.internal.search;

import static dev.recallcheck.internal.search.ByHand.anomaly;
import static dev.recallcheck.internal.search.ByHand.append;
import static dev.recallcheck.internal.search.ByHand.race;
import static dev.recallcheck.internal.search.ByHand.run;
import static dev.recallcheck.internal.search.ByHand.start;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.ListMemory;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** In each race here, the write of m1 is parked while that of m2 takes its time. */
class DiscardsTest {
  private static final String PLAIN = "recovery: none";
  private static final Step.Race RACE = race(append(1, 0), append(2, 1), 1, 2, 2, 1);

  /** Its append reads and then writes. */
  private static class Slow extends ListMemory {
    private final AtomicInteger slowRuns;

    Slow(Context context, AtomicInteger slowRuns) {
      super(context);
      this.slowRuns = slowRuns;
    }

    Slow(Context context) {
      this(context, new AtomicInteger(Integer.MAX_VALUE));
    }

    @Override
    public void append(String user, String session, List<Message> messages) throws Exception {
      String text = messages.get(0).content();
      try (Jedis redis = connect()) {
        redis.exists(key(user, session));
      }
      if (text.equals("m2") && slowRuns.getAndDecrement() > 0) {
        // It computes, because the gate is more patient with that than with a sleep.
        for (long end = System.nanoTime() + 750_000_000; end - System.nanoTime() > 0; ) {
          Thread.yield();
        }
      }
      write(key(user, session), text);
    }

    @Override
    protected Jedis connect() {
      return new Jedis(context.host(), context.port(), 30_000);
    }

    void write(String key, String text) throws Exception {
      try (Jedis redis = connect()) {
        redis.rpush(key, text);
      }
    }

    void writeImpatiently(String key, String text) {
      try (Jedis redis = new Jedis(context.host(), context.port(), 400)) {
        redis.rpush(key, text);
      }
    }
  }

  @Test
  void aLeakAfterALongParkIsAFinding() {
    try (Engine engine =
        start(
            context ->
                new Slow(context) {
                  @Override
                  protected String key(String user, String session) {
                    return session;
                  }
                },
            PLAIN)) {
      JudgedRun trial = run(engine, race(append(1, 0), append(2, 1, "bob"), 1, 2, 2, 1));
      assertThat(trial.run().slow()).isTrue();
      assertThat(anomaly(trial)).contains(Anomaly.LEAK);
    }
  }

  @Test
  void aLossBehindAnErrorThatALongParkExcusesIsAFinding() {
    try (Engine engine =
        start(
            context ->
                new Slow(context) {
                  @Override
                  void write(String key, String text) throws Exception {
                    super.write(text.equals("m2") ? "elsewhere" : key, text);
                    if (text.equals("m1")) {
                      throw new IOException("that took too long");
                    }
                  }
                },
            PLAIN)) {
      assertThat(Engines.replay(engine, new Scenario(List.of(RACE)), 1).text())
          .contains("lost-write", "unknown");
    }
  }

  /** redis-py, for one, raises a ValueError when it finds that its lock has gone. */
  @Test
  void anExceptionAfterALongParkIsNotTakenForARefusalOfTheInput() {
    AtomicInteger slowRuns = new AtomicInteger(1);
    try (Engine engine =
        start(
            context ->
                new Slow(context, slowRuns) {
                  @Override
                  void write(String key, String text) throws Exception {
                    boolean late = text.equals("m1!") && slowRuns.get() > 0;
                    super.write(key, text);
                    if (late) {
                      throw new IllegalArgumentException("that took too long");
                    }
                  }
                },
            PLAIN)) {
      Step.Invoke plain = append(1, 0);
      Operation unusual = Operations.append(plain.operation().caller(), List.of(Message.of("m1!")));

      JudgedRun trial = run(engine, race(plain.withOperation(unusual), append(2, 1), 1, 2, 2, 1));

      assertThat(slowRuns).hasNegativeValue();
      assertThat(trial.passed()).isTrue();
    }
  }

  @Test
  void aLongParkExcusesNoErrorAfterItsRace() {
    try (Engine engine =
        start(
            context ->
                new Slow(context) {
                  @Override
                  public List<Message> history(String user, String session) throws IOException {
                    throw new IOException("unreadable");
                  }
                },
            PLAIN)) {
      assertThat(anomaly(run(engine, RACE))).contains(Anomaly.ERROR);
    }
  }

  @Test
  void theSearchRunsAScenarioAgainWhenAClientTimedOutAtTheGate() {
    AtomicInteger slowRuns = new AtomicInteger(1);
    try (Engine engine =
        start(
            context ->
                new Slow(context, slowRuns) {
                  @Override
                  void write(String key, String text) throws Exception {
                    if (text.equals("m1") && slowRuns.get() > 0) {
                      writeImpatiently(key, text);
                    } else {
                      super.write(key, text);
                    }
                  }
                },
            PLAIN)) {
      List<JudgedRun> trials = new ScenarioRunner(engine.setup()).all(new Scenario(List.of(RACE)));
      assertThat(slowRuns).hasNegativeValue();
      assertThat(trials).singleElement().matches(JudgedRun::passed);
    }
  }

  @Test
  void aWrongAnswerAfterATimeOutAtTheGateIsNeitherAFindingNorMadeUpFor() {
    AtomicInteger slowRuns = new AtomicInteger(1);
    try (Engine engine =
        start(
            context ->
                new Slow(context, slowRuns) {
                  @Override
                  void write(String key, String text) throws Exception {
                    if (text.equals("m1") && slowRuns.get() > 0) {
                      try {
                        writeImpatiently(key, text);
                        return;
                      } catch (JedisConnectionException timedOut) {
                        // It is sent again below.
                      }
                    }
                    super.write(key, text);
                  }
                },
            PLAIN)) {
      JudgedRun trial = run(engine, RACE);
      assertThat(trial.failure()).isEmpty();
      assertThat(trial.passed()).isFalse();
      assertThat(trial.unexplained()).isTrue();
    }
  }
}
