package dev.recallcheck.internal.triage;

import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.struck;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.ListMemory;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.shrink.Cases;
import dev.recallcheck.internal.shrink.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.SetParams;

/** A wrong answer is taken to last, without a wait, only if nothing could right it. */
class LastingAnswerTest {
  private static final Duration WAIT = Duration.ofHours(1);

  /** Both appends read before either writes. */
  private static final Step RACE =
      Cases.gated(List.of(2, 3, 3, 3, 2, 2), append(2), append(3).withClient(1));

  private static final Scenario RACING = scenario(RACE, history(4));

  /** Writes back what it has read, and so loses a racing append for good. */
  private static class Overwriting extends ListMemory {
    Overwriting(Context context) {
      super(context);
    }

    @Override
    public void append(String user, String session, List<Message> messages) throws Exception {
      List<Message> all = new ArrayList<>(super.history(user, session));
      all.addAll(messages);
      try (Jedis redis = connect()) {
        redis.del(key(user, session));
      }
      super.append(user, session, all);
    }
  }

  private static boolean lasts(Adapter.Factory<?> layer, Scenario scenario, boolean mayWake) {
    try (Engine engine = ByTriage.start(layer)) {
      Failure failure = new ScenarioRunner(engine.setup()).run(scenario).failure().orElseThrow();
      assertThat(failure.violation().mayBeStale()).isTrue();
      return new LastingAnswer(
              engine.setup(), failure.trimmed(), failure.violation().witness(), () -> mayWake)
          .isShown(WAIT);
    }
  }

  @Test
  void aWriteThatARaceOverwroteIsLostUnlessAThreadMayStillMendIt() {
    assertThat(lasts(Overwriting::new, RACING, false)).isTrue();
    assertThat(lasts(Overwriting::new, RACING, true)).isFalse();
  }

  @Test
  void aLayerThatHasMetAFaultMayOnlyBePausing() {
    Step refused = struck(history(1), Fault.REFUSE, 1).withClient(2);

    assertThat(lasts(Overwriting::new, scenario(refused, RACE, history(4)), false)).isFalse();
  }

  @Test
  void aLayerThatStoresTheTimeMayGoByIt() {
    Adapter.Factory<?> stamping =
        context ->
            new Overwriting(context) {
              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                super.append(user, session, messages);
                try (Jedis redis = connect()) {
                  redis.set("written", Instant.now().toString());
                }
              }
            };

    assertThat(lasts(stamping, RACING, false)).isFalse();
  }

  @Test
  void aCacheThatAllInstancesShareMayLetGo() {
    Map<String, List<Message>> cache = new ConcurrentHashMap<>();
    Adapter.Factory<?> caching =
        context ->
            new ListMemory(context) {
              @Override
              public List<Message> history(String user, String session) throws Exception {
                String key = context.namespace() + key(user, session);
                List<Message> all =
                    cache.containsKey(key) ? cache.get(key) : super.history(user, session);
                if (!all.isEmpty()) {
                  cache.put(key, all);
                }
                return all;
              }
            };

    assertThat(lasts(caching, scenario(append(1), history(2), append(3), history(4)), false))
        .isFalse();
  }

  @Test
  void whatAKeyHidesShowsWhenThatKeyExpires() {
    Adapter.Factory<?> hiding =
        context ->
            new ListMemory(context) {
              @Override
              public List<Message> history(String user, String session) throws Exception {
                List<Message> all = super.history(user, session);
                try (Jedis redis = connect()) {
                  String shown = redis.get("shown" + key(user, session));
                  if (shown == null && !all.isEmpty()) {
                    redis.set(
                        "shown" + key(user, session), "" + all.size(), new SetParams().ex(600));
                  }
                  return shown == null ? all : all.subList(0, Integer.parseInt(shown));
                }
              }
            };

    assertThat(lasts(hiding, scenario(append(1), history(2), append(3), history(4)), false))
        .isFalse();
  }

  @Test
  void aReadThatLagsBehindAPlainWriteMayCatchUp() {
    Adapter.Factory<?> lagging =
        context ->
            new ListMemory(context) {
              @Override
              public List<Message> history(String user, String session) throws Exception {
                return super.history(user, session).stream().limit(1).toList();
              }
            };

    assertThat(lasts(lagging, scenario(append(1), append(2), history(3)), false)).isFalse();
  }

  @Test
  void aThreadWithATaskToRunLaterMayWakeAndAnIdleOneMayNot() throws Exception {
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    try {
      Thread thread = CompletableFuture.supplyAsync(Thread::currentThread, timer).get();
      awaitState(thread, Thread.State.WAITING);
      assertThat(OtherThreads.thatMayWake()).doesNotContain(thread);

      assertThat(timer.schedule(() -> {}, 1, TimeUnit.HOURS).isDone()).isFalse();
      awaitState(thread, Thread.State.TIMED_WAITING);
      assertThat(OtherThreads.thatMayWake()).contains(thread);
    } finally {
      timer.shutdownNow();
    }
  }

  private static void awaitState(Thread thread, Thread.State state) throws InterruptedException {
    while (thread.getState() != state) {
      Thread.sleep(1);
    }
  }
}
