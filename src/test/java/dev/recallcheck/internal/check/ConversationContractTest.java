package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Script.chat;
import static dev.recallcheck.internal.check.Script.records;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.scenario.Fault;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What each line of a conversation contract allows, and what it still forbids. */
class ConversationContractTest {

  private static final Message CALL =
      new Message("assistant", "m1", Map.of(), List.of(new ToolCall("c1", "look", "{}")), null);
  private static final Message RESULT = new Message("tool", "m2", Map.of(), List.of(), "c1");

  @Test
  void aWindowKeepsExactlyTheNewestMessages() {
    chat("window: 2").append("m1", "m2", "m3").history("m2", "m3").assertLegal();
    chat("window: 2").append("m1", "m2", "m3").history("m1", "m2", "m3").assertIllegal();
    chat("window: 2").append("m1", "m2", "m3").history("m3").assertIllegal();
  }

  @Test
  void aWindowKeepsOrDropsAToolResultWithItsCall() {
    chat("window: 2").append(CALL, RESULT, "m3").history("m3").assertLegal();
    chat("window: 2").append(CALL, RESULT, "m3").history(CALL, RESULT, "m3").assertLegal();
    chat("window: 2").append(CALL, RESULT, "m3").history(RESULT, "m3").assertIllegal();
  }

  @Test
  void anAppendShowsInPartOnlyIfItIsNotAtomic() {
    chat().append("m1", "m2").history("m1").together(2).assertIllegal();
    chat("atomic: []").append("m1", "m2").history("m1").together(2).assertLegal();
    chat("atomic: []").append("m1", "m2").history("m2").together(2).assertIllegal();
    chat("atomic: []").append("m1", "m2").history("m1").assertIllegal();
  }

  @Test
  void aReplaceShowsAnEmptyConversationOnlyIfItIsNotAtomic() {
    chat().append("m1").replace("m2").history().together(2).assertIllegal();
    chat("atomic: [append]").append("m1").replace("m2").history().together(2).assertLegal();
    chat("atomic: [append]")
        .append("m1")
        .replace("m2")
        .history("m1", "m2")
        .together(2)
        .assertIllegal();
  }

  @Test
  void aWriteWithAnUnknownOutcomeLandsByItsEndOrNever() {
    chat().append("m1").unknown().history("m1").assertLegal();
    chat().append("m1").unknown().history().assertLegal();
    chat().append("m1").unknown().history().history("m1").assertIllegal();
    chat().append("m1").unknown().history("m1", "m1").assertIllegal();
  }

  @Test
  void aClearWithAnUnknownOutcomeMayLandAtEitherEndOfItsTime() {
    chat().append("m1").append("m2").clear().unknown().during(4, 6).history("m2").assertLegal();
    chat().append("m1").clear().unknown().during(3, 5).history("m1").history().assertLegal();
    chat().append("m1").clear().unknown().history("m1").history().assertIllegal();
  }

  @Test
  void aReplaceIfWithAnUnknownOutcomeLandsOnlyOnWhatItExpected() {
    chat().append("m1").replaceIf("m1", "m2", true).unknown().history("m2").assertLegal();
    chat().replaceIf("m1", "m2", true).unknown().history("m2").assertIllegal();
  }

  @Test
  void timesMayBeNegative() {
    chat()
        .append("m1")
        .during(-9, -8)
        .clear()
        .during(-7, -6)
        .history()
        .during(-5, -4)
        .assertLegal();
  }

  @Test
  void aClientNeedNotReadBackAWriteThatEndsAsItsReadBegins() {
    String level = "consistency: read-your-writes";
    chat(level).client(1).append("m1").client(0).append("m2").history().during(4, 6).assertLegal();
  }

  @Test
  void aClientMustReadBackAWriteThatIsListedAfterTheRead() {
    Script script = chat("consistency: read-your-writes").history().during(7, 8).append("m1");
    script.assertNamed(Anomaly.LOST_WRITE, "\"m1\" was acknowledged, and is missing");
  }

  @Test
  void anEventualReadMayBeStaleUntilASecondPastTheDeadline() {
    eventual().append("m1").sleep("2900ms").history().assertLegal();
    eventual().append("m1").sleep("3100ms").history().assertIllegal();
    eventual().append("m1").append("m2").history("m2").assertIllegal();
  }

  @Test
  void anEventualReadOwesEveryWriteThatIsDueAndNoOther() {
    eventual().append("m1").sleep("3s").history().assertIllegal();
    eventual().append("m1").sleep("2s").append("m2").sleep("2s").history("m1").assertLegal();
    eventual().append("m1").append("m2").sleep("4s").history("m1").assertIllegal();
    eventual().append("m1").open().sleep("4s").history().assertLegal();
    eventual().followingClock().advance("1h").append("m1").sleep("2s").history().assertLegal();
    eventual().followingClock().advance("1h").append("m1").sleep("3s").history().assertIllegal();
    eventual()
        .followingClock()
        .append("m1")
        .advance("1h")
        .history()
        .sleep("1s")
        .history()
        .assertIllegal();
  }

  @Test
  void aClientReadsBackEachOfItsWritesThatHadEnded() {
    String level = "consistency: read-your-writes";
    chat(level).append("m1").append("m2").history("m1").assertIllegal();
    chat(level).append("m1").append("m2").during(2, 4).history("m2").assertIllegal();
    chat(level).append("m1").append("m2").during(2, 4).history("m1").assertIllegal();
    chat(level).append("m1").append("m2").history("m1").during(4, 6).assertLegal();
    chat(level).append("m1").unknown().history().history("m1").assertLegal();
    chat(level).append("m1").clear().client(1).pop().history("m1").assertLegal();
  }

  @Test
  void aReadThatIsStaleOrWasCutOffMayStillRefresh() {
    ttl("[read]")
        .append("m1")
        .advance("40m")
        .history()
        .unknown()
        .advance("40m")
        .history("m1")
        .assertLegal();
    String[] contract = {"ttl: 1h", "refreshOn: [read]", "consistency: read-your-writes"};
    chat(contract)
        .append("m1")
        .advance("40m")
        .client(1)
        .history()
        .client(0)
        .advance("40m")
        .pop("m1")
        .assertLegal();
  }

  @Test
  void aJumpOfTheClockLeavesALayerASecondToCatchUp() {
    eventual()
        .followingClock()
        .append("m1")
        .advance("1h")
        .history()
        .sleep("900ms")
        .history()
        .assertLegal();
    eventual()
        .followingClock()
        .append("m1")
        .advance("1h")
        .history()
        .sleep("1100ms")
        .history()
        .assertIllegal();
    eventual().append("m1").advance("1h").history().sleep("1100ms").history().assertLegal();
  }

  @Test
  void readYourWritesBindsOnlyTheClientThatWrote() {
    String level = "consistency: read-your-writes";
    chat(level).append("m1").client(1).sleep("1h").history().assertLegal();
    chat(level).append("m1").history().assertIllegal();
    chat(level).client(1).append("m1").client(0).append("m2").history("m2").assertIllegal();
    chat(level, "deadline: 2s").append("m1").client(1).sleep("4s").history().assertIllegal();
  }

  @Test
  void aReplaceIfThatFailedIsNoWriteToReadBack() {
    String level = "consistency: read-your-writes";
    chat(level)
        .append("m1")
        .append("m2")
        .client(1)
        .replaceIf("m1", "m3", false)
        .history("m1")
        .assertLegal();
    chat(level).append("m1").client(1).replaceIf("m1", "m3", true).history("m1").assertIllegal();
  }

  @Test
  void eachKindOfReadHasItsOwnConsistency() {
    String[] contract = {"consistency: {search: eventual}", "deadline: 2s"};
    MemoryRecord record = new MemoryRecord("a", "m1");
    records(contract).put(record).search(new Query("m1", 5)).assertLegal();
    records(contract).put(record).list().assertIllegal();
  }

  @Test
  void dataLivesUntilItsDeadlineAndNoLonger() {
    ttl("[]").append("m1").advance("59m").history("m1").advance("2m").history().assertLegal();
    ttl("[]").append("m1").advance("59m").history().assertIllegal();
    ttl("[]").append("m1").advance("61m").history("m1").assertIllegal();
  }

  @Test
  void aCallNearADeadlineMaySeeEitherSide() {
    ttl("[]").append("m1").advance("59m 59.5s").history().assertLegal();
    ttl("[]").append("m1").advance("1h 0.5s").history("m1").assertLegal();
    ttl("[]").append("m1").sleep("10s").advance("59m 50s").history().assertLegal();
    ttl("[]").append("m1").sleep("10s").advance("59m 48s").history().assertIllegal();
    ttl("[]").append("m1").advance("1h 1.5s").history("m1").assertIllegal();
  }

  @Test
  void aWriteRefreshesOnlyIfTheContractSaysSo() {
    for (String refreshOn : List.of("[write]", "[write, read]")) {
      ttl(refreshOn)
          .append("m1")
          .advance("40m")
          .append("m2")
          .advance("40m")
          .history("m1", "m2")
          .assertLegal();
      ttl(refreshOn)
          .append("m1")
          .advance("40m")
          .append("m2")
          .advance("40m")
          .history()
          .assertIllegal();
    }
    for (String refreshOn : List.of("[]", "[read]")) {
      ttl(refreshOn)
          .append("m1")
          .advance("40m")
          .append("m2")
          .advance("40m")
          .history()
          .assertLegal();
      ttl(refreshOn)
          .append("m1")
          .advance("40m")
          .append("m2")
          .advance("40m")
          .history("m1", "m2")
          .assertIllegal();
    }
  }

  @Test
  void aReadRefreshesOnlyIfTheContractSaysSo() {
    ttl("[read]")
        .append("m1")
        .advance("40m")
        .history("m1")
        .advance("40m")
        .history("m1")
        .assertLegal();
    ttl("[read]")
        .append("m1")
        .advance("40m")
        .history("m1")
        .advance("40m")
        .history()
        .assertIllegal();
    ttl("[write]").append("m1").advance("40m").history("m1").advance("40m").history().assertLegal();
    ttl("[write]")
        .append("m1")
        .advance("40m")
        .history("m1")
        .advance("40m")
        .history("m1")
        .assertIllegal();
  }

  @Test
  void aPopMayOrMayNotRefresh() {
    ttl("[write]")
        .append("m1", "m2")
        .advance("40m")
        .pop("m2")
        .advance("40m")
        .history("m1")
        .assertLegal();
    ttl("[write]")
        .append("m1", "m2")
        .advance("40m")
        .pop("m2")
        .advance("40m")
        .history()
        .assertLegal();
  }

  @Test
  void aStaleReadMayShowWhatHasOnlyJustExpired() {
    String[] contract = {"ttl: 1h", "refreshOn: []", "consistency: eventual", "deadline: 2s"};
    chat(contract).append("m1").advance("2h").history("m1").assertLegal();
    chat(contract)
        .append("m1")
        .advance("2h")
        .history("m1")
        .sleep("4s")
        .history("m1")
        .assertIllegal();
  }

  @Test
  void anOutageLosesWritesOnlyIfItIsWorseThanTheDurability() {
    chat().append("m1").outage(Fault.KILL).history().assertIllegal();
    chat("durability: restart").append("m1").outage(Fault.KILL).history().assertLegal();
    chat("durability: restart").append("m1").outage(Fault.RESTART).history().assertIllegal();
    chat("durability: none").append("m1").outage(Fault.RESTART).history().assertLegal();
  }

  @Test
  void aLossFallsBackOnceToAStateThatExisted() {
    chat("durability: none")
        .append("m1")
        .append("m2")
        .outage(Fault.KILL)
        .history("m1")
        .assertLegal();
    chat("durability: none")
        .append("m1")
        .append("m2")
        .outage(Fault.KILL)
        .history("m2")
        .assertIllegal();
    chat("durability: none")
        .append("m1")
        .outage(Fault.KILL)
        .history("m1")
        .history()
        .assertIllegal();
    chat("durability: none").outage(Fault.KILL).append("m1").history().assertIllegal();
  }

  @Test
  void onlyUnusualInputMayBeRejectedAndThenItHasNoEffect() {
    chat().append("M1!").rejected().history().assertLegal();
    chat().append("M1!").rejected().history("M1!").assertIllegal();
    chat().append("m1").rejected().assertIllegal();
  }

  @Test
  void aLayerMayNotRefuseToReadWhatItAccepted() {
    chat().as("a:b").append("m1").rejected().history().rejected().assertLegal();
    chat().as("a:b").append("m1").history().rejected().assertIllegal();
  }

  @Test
  void aRejectedBatchLeavesItemsBehindOnlyIfItIsNotAtomic() {
    chat("atomic: []").append("m1", "M2!").rejected().history("m1").assertLegal();
    chat().append("m1", "M2!").rejected().history("m1").assertIllegal();
  }

  private static Script eventual() {
    return chat("consistency: eventual", "deadline: 2s");
  }

  private static Script ttl(String refreshOn) {
    return chat("ttl: 1h", "refreshOn: " + refreshOn);
  }
}
