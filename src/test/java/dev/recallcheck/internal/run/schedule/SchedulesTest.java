package dev.recallcheck.internal.run.schedule;

import static dev.recallcheck.internal.run.schedule.Act.GIVE_BACK;
import static dev.recallcheck.internal.run.schedule.Act.READ;
import static dev.recallcheck.internal.run.schedule.Act.WRITE;
import static dev.recallcheck.internal.run.schedule.Act.send;
import static dev.recallcheck.internal.run.schedule.Act.sleep;
import static dev.recallcheck.internal.run.schedule.Act.slowWrite;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.run.schedule.Act.Waiting;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which client moves next in a race. */
class SchedulesTest {
  private static final Act POLL = new Act.Take(1_800_000, Waiting.POLLS);

  private final ScriptedRun run = ScriptedRun.plain();

  @Test
  void eachMoveReleasesOneRequestOfTheInvocationThatTheScheduleNames() {
    List<Integer> schedule = List.of(1, 2, 2, 1);

    assertThat(run.race(schedule, run.write(1, 0, READ, WRITE), run.write(2, 1, READ, WRITE)))
        .isEqualTo(schedule);
    assertThat(run.requests()).containsExactly("1 read", "2 read", "2 write", "1 write");
  }

  @Test
  void entriesThatCannotMoveAreSkippedAndPastTheEndTheSameClientCarriesOn() {
    List<Integer> moves =
        run.race(
            List.of(3, 9, 2),
            run.write(1, 0, READ, WRITE),
            run.write(2, 1, READ, WRITE),
            run.write(3, 1, WRITE));

    assertThat(moves).containsExactly(2, 2, 3, 1, 1);
  }

  @Test
  void aMoveSaysWhoElseCouldHaveMovedAndWhoWouldHaveCarriedOn() {
    run.race(List.of(1, 2), run.write(1, 0, READ, WRITE), run.write(2, 1, WRITE));

    assertThat(run.scheduler.moves().get(1)).isEqualTo(new Move(2, List.of(1, 2), 1, null));
    assertThat(run.scheduler.moves().get(2).request().name()).isEqualTo("write");
  }

  @Test
  void aSplitCallStartsAndSendsAndIsAnsweredInSeparateMoves() {
    List<Integer> schedule = List.of(1, 1, 2, 1);

    assertThat(run.race(schedule, run.read(1, 0, READ).withSplit(true), run.write(2, 1, WRITE)))
        .isEqualTo(schedule);
    assertThat(run.requests()).containsExactly("1 read", "2 write");
    assertThat(run.decisions(Decision.Conclude.class))
        .extracting(Decision.Conclude::client)
        .containsExactly(1, 0);
  }

  @Test
  void theRequestsOfOneSharedInstanceAreTiedToTheCallsThatMadeThem() {
    ScriptedRun shared = ScriptedRun.of("recovery: none", true, false);

    shared.race(
        List.of(1, 2, 2, 1), shared.write(1, 0, READ, WRITE), shared.read(2, 1, READ, READ));

    assertThat(shared.requests()).containsExactly("1 read", "2 read", "2 read", "1 write");
  }

  @Test
  void callsOnOneScopeTakeTurnsIfTheContractSaysSo() {
    ScriptedRun inTurn = ScriptedRun.of("concurrentCalls: false", false, false);

    inTurn.race(List.of(1, 2, 1), inTurn.write(1, 0, READ, WRITE), inTurn.write(2, 1, WRITE));
    inTurn.raceFreely(inTurn.write(3, 0, READ, WRITE), inTurn.write(4, 1, WRITE));

    assertThat(inTurn.requests())
        .containsExactly("1 read", "1 write", "2 write", "3 read", "3 write", "4 write");
  }

  @Test
  void aClientThatSpinsAtALockLetsItsHolderMove() {
    List<Integer> moves =
        run.race(
            List.of(1, 2), run.write(1, 0, POLL, WRITE, GIVE_BACK), run.write(2, 1, POLL, WRITE));

    assertThat(moves).containsExactly(1, 2, 2, 1, 1, 2, 2);
  }

  @Test
  void aClientThatWaitsForAnothersLockInTheProcessIsPassedOverAtOnce() {
    long began = run.now;

    run.race(
        List.of(1, 2),
        run.write(1, 0, READ, WRITE),
        run.write(2, 1, new Act.AwaitClient(0), WRITE));

    assertThat(run.requests()).containsExactly("1 read", "1 write", "2 write");
    assertThat(run.now - began).isLessThan(20);
  }

  @Test
  void aClientThatBlocksInTheServerIsPassedOverSoon() {
    Act blocks =
        new Act.Send("block", "k", Exchange.Action.UNKNOWN, Exchange.Block.FOR_A_TIME, 500);

    run.race(List.of(1), run.write(1, 0, blocks), run.write(2, 1, WRITE));

    assertThat(run.decisions(Decision.Conclude.class))
        .extracting(Decision.Conclude::client)
        .containsExactly(1, 0);
  }

  private String firstToWrite(Act pause) {
    int before = run.requests().size();
    run.race(List.of(1, 1), run.write(1, 0, pause, WRITE), run.write(2, 1, WRITE));
    return run.requests().get(before);
  }

  @Test
  void aSilentClientIsWaitedForHalfAsLongEachTime() {
    assertThat(firstToWrite(sleep(900))).isEqualTo("1 write");
    assertThat(firstToWrite(sleep(1100))).isEqualTo("2 write");
    assertThat(firstToWrite(sleep(400))).isEqualTo("1 write");
    assertThat(firstToWrite(sleep(600))).isEqualTo("2 write");
  }

  @Test
  void aClientThatComputesIsWaitedForFiveTimesAsLong() {
    assertThat(firstToWrite(new Act.Pause(4900, true))).isEqualTo("1 write");
    assertThat(firstToWrite(new Act.Pause(5100, true))).isEqualTo("2 write");
  }

  @Test
  void aCallThatEndsWhileItsRequestHasLongBeenParkedMayHaveTimedOutAtTheGate() {
    Step.Invoke impatient = run.write(1, 0, READ, new Act.Leave(WRITE), sleep(300));

    run.race(List.of(1, 2), impatient, run.write(2, 1, sleep(800), WRITE));

    assertThat(run.scheduler.disturbed()).isTrue();
    assertThat(run.scheduler.longestParkMillis()).isEqualTo(300);
  }

  @Test
  void theNextCallWaitsForARequestThatTheLastOneLeftOnItsWay() {
    long began = run.now;

    run.sequence(run.write(1, 0, new Act.Leave(slowWrite(4000))), run.read(2, 0, READ));

    assertThat(run.now - began).isGreaterThanOrEqualTo(4000);
    assertThat(run.scheduler.disturbed()).isFalse();
  }

  @Test
  void aRequestThatMayStillLandAfterItsPhaseDisturbsTheRun() {
    run.sequence(run.write(1, 0, new Act.Leave(slowWrite(6000))));

    assertThat(run.scheduler.disturbed()).isTrue();
  }

  @Test
  void aCallHangsWhenNothingHasHappenedForTheHangLimit() {
    run.sequence(run.write(1, 0, sleep(9000), READ, sleep(9000)), run.write(2, 0, sleep(11_000)));

    assertThat(run.outcome(1)).isInstanceOf(Outcome.Ok.class);
    assertThat(run.outcome(2)).isInstanceOf(Outcome.Hung.class);
    assertThat(run.scheduler.gaveUp()).isTrue();
  }

  @Test
  void aCallThatKeepsDoingNewThingsHangsAfterTwelveHangLimits() {
    Act[] endless =
        IntStream.range(0, 20)
            .boxed()
            .flatMap(i -> Stream.of(send("read", "k" + i, Exchange.Action.READ), sleep(9000)))
            .toArray(Act[]::new);

    run.sequence(run.write(1, 0, endless));

    assertThat(run.outcome(1)).isInstanceOf(Outcome.Hung.class);
    assertThat(run.requests()).hasSize(14);
  }

  @Test
  void theTimeThatAnInstanceTakesToOpenInARaceIsNoHang() {
    Step.Invoke invoke = run.write(1, 0);
    Event tick = new Event.TimePassed(Duration.ofSeconds(10));
    run.scheduler.on(
        new Event.RaceBegan(new Step.Race(Step.Mode.GATED, List.of(invoke), List.of())), 0, 0);
    assertThat(run.scheduler.on(tick, 0, 0)).containsExactly(new Decision.Start(invoke));

    run.scheduler.on(tick, 20_000, 0);
    run.scheduler.on(new Event.ClientReady(invoke, 1), 20_000, 0);

    assertThat(run.scheduler.on(tick, 20_001, 0)).isEmpty();
  }

  @Test
  void aClientThatWaitsForALockInTheServerIsPassedOverUntilItGoesOn() {
    ScriptedRun run = ScriptedRun.plain();
    run.race(
        List.of(1, 1, 2),
        run.write(1, 0, Act.WAIT_IN_SERVER, Act.WRITE),
        run.write(2, 1, Act.READ, Act.WRITE));
    assertThat(run.requests()).containsExactly("1 wait", "2 read", "2 write", "1 write");
  }
}
