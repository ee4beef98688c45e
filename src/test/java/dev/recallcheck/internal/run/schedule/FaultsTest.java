package dev.recallcheck.internal.run.schedule;

import static dev.recallcheck.internal.run.schedule.Act.READ;
import static dev.recallcheck.internal.run.schedule.Act.THROW;
import static dev.recallcheck.internal.run.schedule.Act.UNREFUSABLE;
import static dev.recallcheck.internal.run.schedule.Act.WRITE;
import static dev.recallcheck.internal.run.schedule.Act.send;
import static dev.recallcheck.internal.run.schedule.ScriptedRun.struck;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a fault falls, and which exceptions it excuses. */
class FaultsTest {
  private ScriptedRun run = ScriptedRun.plain();

  private void meet(Fault fault) {
    run.sequence(struck(run.write(1, 0, WRITE), fault, 1));
  }

  private Act failsForReal(long millis) {
    long until = run.now + millis;
    return new Act.ThrowIf(() -> run.now < until);
  }

  private Act failsByTheClock(long millis) {
    long until = run.now + run.ahead + millis;
    return new Act.ThrowIf(() -> run.now + run.ahead < until);
  }

  @ParameterizedTest
  @EnumSource(names = {"DROP_REQUEST", "DROP_REPLY", "REFUSE", "CRASH"})
  void aFaultFallsOnceOnItsRequestAndLeavesTheOutcomeUnknown(Fault fault) {
    run.sequence(struck(run.write(1, 0, READ, WRITE, READ), fault, 2));

    assertThat(run.requests()).containsExactly("1 read", "1 write " + fault);
    assertThat(run.outcomes.get(1)).singleElement().isInstanceOf(Outcome.Unknown.class);
    assertThat(run.scheduler.gaveUp()).isFalse();
  }

  @Test
  void aRefusalWaitsForARequestThatTheServerCouldRefuse() {
    run.sequence(struck(run.write(1, 0, UNREFUSABLE, WRITE), Fault.REFUSE, 1));

    assertThat(run.requests()).containsExactly("1 watch", "1 write REFUSE");
  }

  @Test
  void aCrashEndsEveryCallOfItsInstanceAndNoneOfTheirRequestsArrive() {
    run = ScriptedRun.of("recovery: none", true, false);

    run.race(
        List.of(1, 2),
        run.write(1, 0, READ, WRITE),
        struck(run.write(2, 1, WRITE), Fault.CRASH, 1));

    assertThat(run.requests()).containsExactly("1 read", "2 write CRASH");
    assertThat(run.outcome(1)).isEqualTo(new Outcome.Unknown("the client crashed"));
    assertThat(run.decisions(Decision.Release.class))
        .last()
        .extracting(Decision.Release::fault)
        .isEqualTo(Fault.DROP_REQUEST);
  }

  @Test
  void aReadThatMetAFaultIsRepeatedAndAWriteOnlyAtTheEndOfARun() {
    run.sequence(struck(run.read(1, 0, READ), Fault.REFUSE, 1));
    run.sequence(struck(run.write(2, 0, WRITE), Fault.REFUSE, 1));
    run.sequence(struck(run.write(Call.CLOSING, 0, WRITE), Fault.REFUSE, 1));

    assertThat(run.requests())
        .containsExactly(
            "1 read REFUSE", "1 read", "2 write REFUSE", "-1 write REFUSE", "-1 write");
  }

  @Test
  void anExceptionWithNoFaultIsNotExcusedWhateverTheRecovery() {
    run = ScriptedRun.of("recovery: 1h", false, false);

    run.sequence(run.read(1, 0, THROW));

    assertThat(run.outcomes.get(1)).containsExactly(new Outcome.Threw("it failed"));
  }

  @Test
  void eachConnectionThatARestartClosedExcusesOneException() {
    run.report(new Event.ConnectionsCut(0, "", 2));
    run.report(new Event.Disrupted());

    run.sequence(run.read(1, 0, READ, THROW));

    assertThat(run.outcomes.get(1))
        .hasExactlyElementsOfTypes(
            Outcome.Unknown.class, Outcome.Unknown.class, Outcome.Threw.class);
  }

  @ParameterizedTest
  @ValueSource(longs = {1400, 1800})
  void aClientHasASecondAndAHalfToReconnect(long millis) {
    meet(Fault.DROP_REQUEST);

    run.sequence(run.read(2, 0, failsForReal(millis), READ));

    assertThat(run.outcome(2)).isInstanceOf(millis < 1500 ? Outcome.Ok.class : Outcome.Threw.class);
  }

  @Test
  void reachingOneServerDoesNotEndTheTimeToReconnectToAnother() {
    run.report(new Event.ConnectionsCut(0, "cache", 0));
    run.report(new Event.Disrupted());

    run.sequence(run.read(1, 0, READ, failsForReal(1000)));

    assertThat(run.outcome(1)).isInstanceOf(Outcome.Ok.class);
  }

  @Test
  void threadsThatFailSideBySideDoNotUseUpThatTimeSooner() {
    run = ScriptedRun.of("recovery: none", true, false);
    meet(Fault.DROP_REQUEST);
    Act reconnecting = failsForReal(1400);

    run.raceFreely(
        IntStream.range(2, 18)
            .mapToObj(i -> run.read(i, i, reconnecting))
            .toArray(Step.Invoke[]::new));

    assertThat(IntStream.range(2, 18).mapToObj(run::outcome))
        .hasOnlyElementsOfType(Outcome.Ok.class);
  }

  @Test
  void aClientThatReachesTheServerAgainIsNoLongerReconnecting() {
    meet(Fault.DROP_REQUEST);

    run.sequence(run.write(2, 0, WRITE, THROW));

    assertThat(run.outcome(2)).isInstanceOf(Outcome.Threw.class);
  }

  @Test
  void aHeartbeatIsNoReconnection() {
    Act.Send heartbeat = send("exists", "alive", Exchange.Action.READ);
    run.scheduler.on(new Event.RequestArrived(0, new ScriptedExchange(heartbeat, 0)), run.now, 0);
    meet(Fault.DROP_REQUEST);

    run.sequence(run.read(2, 0, heartbeat, failsForReal(100), READ));

    assertThat(run.outcomes.get(2)).hasSizeGreaterThan(1).last().isInstanceOf(Outcome.Ok.class);
  }

  @ParameterizedTest
  @ValueSource(longs = {900, 1500})
  void everyClientMayFailForTheRecoveryAndNoLonger(long millis) {
    run = ScriptedRun.of("recovery: 1s", false, false);
    meet(Fault.REFUSE);

    run.sequence(run.read(2, 1, failsForReal(millis), READ));

    assertThat(run.outcome(2)).isInstanceOf(millis < 1000 ? Outcome.Ok.class : Outcome.Threw.class);
  }

  @Test
  void theRecoveryStartsAnewWhenAClientRunsIntoARestart() {
    run = ScriptedRun.of("recovery: 1s", false, false);
    run.report(new Event.ConnectionsCut(0, "", 1));
    run.report(new Event.Disrupted());
    run.now += 5000;

    run.sequence(run.read(1, 0, failsForReal(900), READ));

    assertThat(run.outcome(1)).isInstanceOf(Outcome.Ok.class);
  }

  @Test
  void aReadInARaceIsNotRepeatedDuringARecovery() {
    run = ScriptedRun.of("recovery: 1h", false, true);

    run.race(List.of(), struck(run.read(1, 0, READ), Fault.REFUSE, 1), run.write(2, 1, WRITE));

    assertThat(run.outcomes.get(1)).singleElement().isInstanceOf(Outcome.Unknown.class);
    assertThat(run.ahead).isZero();
  }

  @Test
  void theWaitIsSkippedInGrowingStepsForALayerThatFollowsTheClock() {
    run = ScriptedRun.of("recovery: 365d", false, true);
    meet(Fault.REFUSE);

    run.sequence(run.read(2, 0, failsByTheClock(60_000), READ));

    assertThat(run.outcome(2)).isInstanceOf(Outcome.Ok.class);
    assertThat(run.ahead).isBetween(60_000L, 120_000L);
    assertThat(run.scheduler.skippedInVain()).isFalse();
  }

  @Test
  void aLayerThatFollowsTheClockAndFailsForLongerIsNotExcused() {
    run = ScriptedRun.of("recovery: 1h", false, true);
    meet(Fault.REFUSE);

    run.sequence(run.read(2, 0, THROW));

    assertThat(run.outcome(2)).isInstanceOf(Outcome.Threw.class);
  }

  @Test
  void aBreakerOnRealTimeSpoilsOneRunAndTimeIsNotSkippedForItAgain() {
    Conditions conditions = ScriptedRun.conditions("recovery: 1h", false, true);
    LayerHabits habits = new LayerHabits();
    for (boolean first : List.of(true, false)) {
      run = new ScriptedRun(conditions, habits);
      meet(Fault.REFUSE);

      run.sequence(run.read(2, 0, failsForReal(300), READ));

      assertThat(run.outcome(2)).isInstanceOf(Outcome.Ok.class);
      assertThat(run.scheduler.skippedInVain()).isEqualTo(first);
      assertThat(run.ahead > 0).isEqualTo(first);
    }
  }

  @Test
  void aLongRecoveryInRealTimeIsWaitedForOnlySoLong() {
    run = ScriptedRun.of("recovery: 1h", false, false);
    meet(Fault.REFUSE);

    assertThatThrownBy(() -> run.sequence(run.read(2, 0, THROW)))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("10s after a fault (it failed)", "a recovery of 1h");
  }
}
