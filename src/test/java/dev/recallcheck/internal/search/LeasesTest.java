package dev.recallcheck.internal.search;

import static dev.recallcheck.internal.search.ByHand.append;
import static dev.recallcheck.internal.search.Locks.LEASE_SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.RecallCheck;
import dev.recallcheck.Result;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.controls.RedissonMemory;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.run.JavaLayer;
import dev.recallcheck.internal.run.Layer;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.run.Untestable.Topic;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.search.Locks.Leased;
import dev.recallcheck.internal.search.Locks.Taking;
import dev.recallcheck.internal.shrink.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import redis.clients.jedis.params.SetParams;

/** Real ways of waiting for a lock whose holder has crashed. LockWaitsTest has the rules. */
class LeasesTest {
  private static final Caller ALICE = new Caller("alice", "s1", null);

  private Engine engine;

  private void start(Taking taking) {
    start(taking, 0);
  }

  private void start(Taking taking, int ttlSeconds) {
    start(Locks.layer(taking, ttlSeconds), ttlSeconds, LayerUnderTest.Topology.REPLICAS);
  }

  private void start(Adapter.Factory<?> factory, int ttlSeconds, LayerUnderTest.Topology topology) {
    Layer.Opener layer = JavaLayer.opener(factory);
    Contract plain = Contracts.defaults(Operations.CONVERSATION);
    engine =
        Engines.start(
            new LayerUnderTest(layer, layer, topology),
            ServerSpec.of(ServerTypes.named("redis")),
            ttlSeconds == 0
                ? plain
                : Contracts.with(plain, "ttl: %ds\nrefreshOn: [write]".formatted(ttlSeconds)));
  }

  @AfterEach
  void stop() {
    if (engine != null) {
      engine.close();
    }
  }

  /** Its third request comes while it holds the lock, however it took that. */
  private static Step.Invoke crashing(int id, int client) {
    return append(id, client).withStrike(new Step.Strike(Fault.CRASH, 3));
  }

  private JudgedRun run(Step... steps) {
    return new ScenarioRunner(engine.setup()).run(new Scenario(List.of(steps)));
  }

  /** For a run that is to meet the limit for a hang. */
  private JudgedRun runImpatiently(Step... steps) {
    return new ScenarioRunner(engine.setup().withHangLimit(Duration.ofMillis(1500)))
        .run(new Scenario(List.of(steps)));
  }

  private static void assertPassedWith(JudgedRun trial, Integer... finished) {
    assertThat(trial.passed()).as("%s", trial.verdict()).isTrue();
    assertThat(trial.run().history().calls())
        .filteredOn(Call::ok)
        .extracting(Call::step)
        .contains(finished);
  }

  private void assertHangs() {
    JudgedRun trial = runImpatiently(append(1, 0), crashing(2, 0), append(3, 1));
    assertThat(trial.failure().map(Failure::anomaly)).contains(Anomaly.HANG);
  }

  @ParameterizedTest
  @EnumSource
  void aLeaseIsSkippedHoweverACallWaitsForIt(Leased lock) {
    start(lock.taking);
    Step race =
        new Step.Race(
            Step.Mode.GATED,
            List.of(crashing(4, 0), append(5, 1), append(6, 2)),
            List.of(4, 4, 5, 6, 5, 6, 4));

    assertPassedWith(run(append(1, 0), crashing(2, 0), append(3, 1), race), 1, 3, 5, 6);
    assertThat(engine.setup().untestable().reasons()).doesNotContainKey(Topic.LEASES);
  }

  @Test
  void theLeaseOfARedissonLockIsSkipped() {
    start(RedissonMemory::new, 3600, LayerUnderTest.Topology.REPLICAS);

    assertPassedWith(run(append(1, 0), crashing(2, 0), append(3, 1)), 3);
    assertThat(engine.setup().untestable().reasons()).doesNotContainKey(Topic.LEASES);
  }

  @ParameterizedTest
  @EnumSource(names = {"POLLS", "BLOCKS"})
  void threadsOfOneInstanceGetPastALeaseAndStillExcludeEachOther(Leased lock) {
    start(Locks.layer(lock.taking, 0), 0, LayerUnderTest.Topology.SHARED);
    List<Step.Invoke> threads = List.of(append(2, 0), append(3, 1), append(4, 2), append(5, 3));

    assertPassedWith(
        run(crashing(1, 0), new Step.Race(Step.Mode.FREE, threads, List.of())), 2, 3, 4, 5);
  }

  @Test
  void aCallThatSleepsThroughTheLeaseOfALiveHolderDoesNotHang() {
    start(Leased.SLEEPS_FOR_WHAT_A_SCRIPT_TELLS.taking);
    List<Step.Invoke> both = List.of(append(1, 0), append(2, 1));

    assertPassedWith(run(new Step.Race(Step.Mode.GATED, both, List.of(1, 2, 1))), 1, 2);
  }

  @Test
  void aLeaseAsLongAsTheTimeToLiveIsSkippedToo() {
    start(Leased.POLLS.taking, LEASE_SECONDS);

    assertPassedWith(run(crashing(1, 0), append(2, 1)), 2);
  }

  @Test
  void aWholeCheckOfALayerThatBlocksPasses(@TempDir Path reports) {
    Result result =
        RecallCheck.conversation(Locks.layer(Leased.BLOCKS.taking, 0))
            .faults("crash")
            .seed(1)
            .scenarios(25)
            .reportsIn(reports)
            .run();

    assertThat(result.holds()).as("%s", result).isTrue();
  }

  @Test
  void blockingWithNoTimeoutHangsWhateverTheLease() {
    start(redis -> Locks.block(redis, LEASE_SECONDS, 0));
    assertHangs();
  }

  @Test
  void blockingAtALockWithNoLeaseHangs() {
    start(redis -> Locks.block(redis, 0, LEASE_SECONDS));
    assertHangs();
  }

  @Test
  void aHolderThatRenewsItsLeaseIsNotTakenForAWaiter() {
    start(
        redis -> {
          Leased.POLLS.taking.take(redis);
          for (int i = 0; i < 8; i++) {
            assertThat(redis.expire("lock", LEASE_SECONDS)).isOne();
            Thread.sleep(15);
          }
        });

    assertPassedWith(run(crashing(1, 0), append(2, 1)), 2);
  }

  private static final Taking DEADLINE_AS_VALUE =
      redis -> {
        while (true) {
          long now = System.currentTimeMillis();
          String deadline = String.valueOf(now + LEASE_SECONDS * 1000L);
          if (redis.set("lock", deadline, new SetParams().nx()) != null) {
            return;
          }
          String held = redis.get("lock");
          if (held != null
              && Long.parseLong(held) < now
              && held.equals(redis.setGet("lock", deadline))) {
            return;
          }
          Thread.sleep(2);
        }
      };

  @Test
  void aLeaseThatCannotBeSkippedIsNotExercised() {
    start(DEADLINE_AS_VALUE);

    assertPassedWith(run(append(1, 0), crashing(2, 0), append(3, 1)), 1);
    assertThat(engine.setup().untestable().reasons().get(Topic.LEASES)).contains("as a value");
  }

  @Test
  void aSleepForALeaseThatIsOutOfSightIsNotExercised() {
    start(
        redis -> {
          while (Locks.takeUnnamed(redis) instanceof Long left) {
            Thread.sleep(Math.max(left, 1));
          }
        });

    assertPassedWith(runImpatiently(append(1, 0), crashing(2, 0), append(3, 1)), 1);
    assertThat(engine.setup().untestable().reasons().get(Topic.LEASES)).contains("does not name");
  }

  @Test
  void aLossBeforeALeaseThatCannotBeSkippedStillCounts() {
    start(
        redis -> {
          DEADLINE_AS_VALUE.take(redis);
          redis.del("5:alice:s1");
        });
    Step read = new Step.Invoke(3, 0, Operations.history(ALICE, null));

    JudgedRun trial = run(append(1, 0), append(2, 0), read, crashing(4, 0), append(5, 1));

    assertThat(trial.failure().map(Failure::anomaly)).contains(Anomaly.LOST_WRITE);
    assertThat(engine.setup().untestable().reasons()).containsKey(Topic.LEASES);
  }
}
