package dev.recallcheck.internal.run.schedule;

import static dev.recallcheck.internal.run.schedule.Act.FOR_EVER;
import static dev.recallcheck.internal.run.schedule.Act.GIVE_BACK;
import static dev.recallcheck.internal.run.schedule.Act.READ;
import static dev.recallcheck.internal.run.schedule.Act.WRITE;
import static dev.recallcheck.internal.run.schedule.Act.send;
import static dev.recallcheck.internal.run.schedule.Act.sleep;
import static dev.recallcheck.internal.run.schedule.Act.slowWrite;
import static dev.recallcheck.internal.run.schedule.ScriptedRun.struck;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.run.schedule.Act.Waiting;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** When time skips to the end of a lease, and when a wait for a lock is a hang. */
class LockWaitsTest {
  private static final long LEASE = 1_800_000;

  private final LayerHabits habits = new LayerHabits();
  private ScriptedRun run = next("recovery: none", false);

  /** Another run of the same check. */
  private ScriptedRun next(String contract, boolean followsClock) {
    return new ScriptedRun(ScriptedRun.conditions(contract, false, followsClock), habits);
  }

  private Step.Invoke locked(int id, int client, long lease, Waiting waiting) {
    return run.write(id, client, new Act.Take(lease, waiting), READ, WRITE, GIVE_BACK);
  }

  private void crashHolder(long lease, Waiting waiting) {
    run.sequence(struck(locked(1, 0, lease, waiting), Fault.CRASH, 2));
  }

  private void meetOrphanedLock(long lease, Waiting waiting) {
    run = next("recovery: none", false);
    crashHolder(lease, waiting);
    run.sequence(locked(2, 1, lease, waiting));
  }

  private List<String> untested() {
    return run.decisions(Decision.LeaveUntested.class).stream()
        .map(Decision.LeaveUntested::reason)
        .toList();
  }

  @Test
  void timeSkipsToTheEndOfALeaseThatACallKeepsAskingFor() {
    meetOrphanedLock(LEASE, Waiting.POLLS);

    assertThat(run.outcome(2)).isInstanceOf(Outcome.Ok.class);
    assertThat(run.ahead).isBetween(LEASE - 100, LEASE + 1);
    assertThat(run.scheduler.disturbed()).isFalse();
  }

  @ParameterizedTest
  @EnumSource(names = {"BLOCKS_FOR_A_TIME", "SLEEPS_FOR_THE_TIME_LEFT"})
  void aCallThatCannotBeWokenEndsOneRunAndIsHeldBackFromTheLeaseInTheNext(Waiting waiting) {
    meetOrphanedLock(LEASE, waiting);
    assertThat(run.outcome(2)).isEqualTo(new Outcome.Unknown("it waited for a lease"));
    assertThat(run.scheduler.disturbed()).isTrue();

    meetOrphanedLock(LEASE, waiting);
    assertThat(run.outcome(2)).isInstanceOf(Outcome.Ok.class);
    assertThat(run.requests()).containsOnlyOnce("2 take");
    assertThat(run.scheduler.disturbed()).isFalse();
    assertThat(untested()).isEmpty();
  }

  @Test
  void aWaitThatShowsNoSignOfEndingIsNotExercised() {
    meetOrphanedLock(LEASE, Waiting.SLEEPS_IN_SILENCE);
    meetOrphanedLock(LEASE, Waiting.SLEEPS_IN_SILENCE);

    assertThat(run.outcome(2)).isInstanceOf(Outcome.Ok.class);
    assertThat(untested()).singleElement().asString().contains("in silence");
  }

  @ParameterizedTest
  @EnumSource(names = {"POLLS", "BLOCKS_FOR_A_TIME", "SLEEPS_IN_SILENCE"})
  void waitingAtALockWithNoLeaseHangs(Waiting waiting) {
    meetOrphanedLock(0, waiting);

    assertThat(run.outcome(2)).isInstanceOf(Outcome.Hung.class);
    assertThat(run.scheduler.disturbed()).isFalse();
  }

  @Test
  void blockingWithNoTimeoutHangsWhateverTheLease() {
    meetOrphanedLock(LEASE, Waiting.BLOCKS_FOR_EVER);

    assertThat(run.outcome(2)).isInstanceOf(Outcome.Hung.class);
    assertThat(run.scheduler.disturbed()).isFalse();
  }

  @Test
  void aLockThatTheLayerForgetsWithNoFaultHangs() {
    Act take = new Act.Take(LEASE, Waiting.POLLS);

    run.sequence(run.write(1, 0, take), run.write(2, 1, take));

    assertThat(run.outcome(2)).isInstanceOf(Outcome.Hung.class);
    assertThat(run.ahead).isZero();
  }

  @Test
  void aHolderThatIsStuckHangs() {
    Waiting waiting = Waiting.SLEEPS_FOR_THE_TIME_LEFT;
    meetOrphanedLock(LEASE, waiting);
    run = next("recovery: none", false);
    crashHolder(LEASE, waiting);

    run.sequence(run.write(2, 1, new Act.Take(LEASE, waiting), sleep(FOR_EVER)));

    assertThat(run.outcome(2)).isInstanceOf(Outcome.Hung.class);
    assertThat(run.scheduler.disturbed()).isFalse();
  }

  @Test
  void timeNeverSkipsPastTheLeaseOfALiveHolder() {
    Act take = new Act.Take(LEASE, Waiting.POLLS);
    run.report(new Event.Disrupted());

    run.raceFreely(
        run.write(1, 0, take, sleep(4000), GIVE_BACK), locked(2, 1, LEASE, Waiting.POLLS));

    assertThat(run.outcome(2)).isInstanceOf(Outcome.Ok.class);
    assertThat(run.ahead).isZero();
  }

  @Test
  void timeSkipsOnlyOnceTheRequestsOnTheirWayAreBackAndNoNewOneGoesMeanwhile() {
    crashHolder(LEASE, Waiting.POLLS);
    long began = run.now;

    run.raceFreely(run.write(2, 1, slowWrite(300)), locked(3, 2, LEASE, Waiting.POLLS));

    assertThat(run.outcome(3)).isInstanceOf(Outcome.Ok.class);
    assertThat(run.turns)
        .filteredOn(turn -> turn.now() > began + 100 && turn.now() < began + 300)
        .flatMap(ScriptedRun.Turn::decisions)
        .doesNotHaveAnyElementsOfTypes(Decision.Release.class, Decision.Skip.class);
  }

  @Test
  void aLoopOverDataThatWouldExpireHangs() {
    run = next("ttl: 30m\nrefreshOn: [write]", false);
    run.keys.put("data", run.now + LEASE);
    run.sequence(struck(run.write(1, 0, WRITE), Fault.DROP_REPLY, 1));
    Act[] loop =
        Stream.generate(() -> Stream.of(READ, sleep(50)))
            .limit(400)
            .flatMap(acts -> acts)
            .toArray(Act[]::new);

    run.sequence(run.read(2, 0, loop));

    assertThat(run.outcome(2)).isInstanceOf(Outcome.Hung.class);
    assertThat(run.keys.get("data")).isGreaterThan(run.now + run.ahead);
  }

  @Test
  void aCallThatGivesUpBecauseItsClockHasJumpedIsNotBlamed() {
    run = next("recovery: none", true);
    crashHolder(LEASE, Waiting.POLLS);
    Act tries = send("take", "lock", Exchange.Action.LOCK);
    Act givesUp = new Act.ThrowIf(() -> run.ahead > 60_000);

    run.sequence(run.write(2, 1, tries, tries, tries, sleep(50), givesUp));

    assertThat(run.outcome(2)).isEqualTo(new Outcome.Unknown("it failed"));
  }

  @Test
  void aHolderMovesFirstWhenItsLeaseIsAboutToEnd() {
    List<Integer> starving = new ArrayList<>(List.of(1));
    starving.addAll(Stream.generate(() -> 2).limit(1000).toList());

    List<Integer> moves =
        run.race(starving, locked(1, 0, 2000, Waiting.POLLS), locked(2, 1, 2000, Waiting.POLLS));

    assertThat(moves).hasSizeLessThan(20);
    assertThat(run.requests()).containsSubsequence("1 give back", "2 read");
  }
}
