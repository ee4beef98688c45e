package dev.recallcheck.internal.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.files.Contracts;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Histories with known verdicts, for each line of docs/policies.md. */
class PoliciesTest {
  private static final Message RULES = new Message("system", "m0");
  private static final Message NEW_RULES = new Message("system", "m9");
  private static final Caller SECOND = new Caller("alice", "s2", null);

  private static void assertIs(Anomaly anomaly, Script script) {
    assertThat(script.assertIllegal().anomaly()).isEqualTo(anomaly);
  }

  private static Message summary(String text) {
    return new Message("assistant", "So far: " + text);
  }

  private static MemoryRecord record(String id, String text) {
    return new MemoryRecord(id, text);
  }

  @Test
  void aPinnedSystemMessageStaysAndCountsTowardTheWindow() {
    Supplier<Script> full =
        () -> Script.chat("window: 3", "system: pinned").append(RULES, "m1", "m2", "m3");
    full.get().history(RULES, "m2", "m3").assertLegal();
    assertIs(Anomaly.LOST_WRITE, full.get().history("m1", "m2", "m3"));
    full.get().history(RULES, "m1", "m2", "m3").assertIllegal();
  }

  @Test
  void aSystemMessageThatComesToTheFrontByEvictionMayStayOrGo() {
    Supplier<Script> full =
        () ->
            Script.chat("window: 2", "system: pinned")
                .append("m1", RULES)
                .append("m2")
                .append("m3");
    full.get().history(RULES, "m3").assertLegal();
    full.get().history("m2", "m3").assertLegal();
  }

  @Test
  void aSingleSystemMessageIsReplacedFirstOrLastAndAnEqualOneIsIgnored() {
    Supplier<Script> held = () -> Script.chat("system: single").append(RULES, "m1");
    held.get().append(RULES).history(RULES, "m1").assertLegal();
    held.get().append(NEW_RULES).history("m1", NEW_RULES).assertLegal();
    held.get().append(NEW_RULES).history(NEW_RULES, "m1").assertLegal();
    held.get().append(NEW_RULES).history(RULES, "m1", NEW_RULES).assertIllegal();
  }

  @Test
  void severalSystemMessagesOutlastTheWindowUntilANewOneComes() {
    Supplier<Script> held =
        () -> Script.chat("window: 3", "system: several").append(RULES, NEW_RULES, "m1", "m2");
    Message third = new Message("system", "m8");
    held.get().history(RULES, NEW_RULES, "m2").assertLegal();
    held.get().append(third).history("m2", third).assertLegal();
    held.get().append(RULES).history("m2", RULES).assertLegal();
  }

  @Test
  void underTurnsAnAnswerMayGoWithItsQuestionButAQuestionNeverGoesEarly() {
    Message answer = new Message("assistant", "m2");
    Script.chat("window: 3", "evicts: turns")
        .append("m1", answer, "m3", "m4")
        .history("m3", "m4")
        .assertLegal();
    Script.chat("window: 3", "evicts: turns")
        .append("m1", answer, "m3", "m4")
        .history("m4")
        .assertIllegal();
    Script.chat("window: 3").append("m1", answer, "m3", "m4").history("m3", "m4").assertIllegal();
  }

  @Test
  void aBudgetLeavesASuffixOfAtLeastWhatItKeeps() {
    Supplier<Script> held = () -> Script.chat("keeps: 2").append("m1", "m2", "m3", "m4");
    held.get().history("m1", "m2", "m3", "m4").assertLegal();
    held.get().history("m3", "m4").assertLegal();
    assertIs(Anomaly.LOST_WRITE, held.get().history("m4"));
    assertIs(Anomaly.LOST_WRITE, held.get().history("m1", "m3", "m4"));
  }

  @Test
  void aSummaryHasEachOlderTokenAndNothingClearedOrOfAnotherUser() {
    Supplier<Script> held =
        () ->
            Script.chat("keeps: 1", "older: summarised")
                .as("bob")
                .append("m7")
                .as("alice")
                .append("m8")
                .clear()
                .append("m1", "m2", "m3");
    held.get().history(summary("m1, m2"), "m3").assertLegal();
    assertIs(Anomaly.LOST_WRITE, held.get().history(summary("m2"), "m3"));
    assertIs(Anomaly.LOST_WRITE, held.get().history(summary("m1, m2, m3")));
    assertIs(Anomaly.LEAK, held.get().history(summary("m1, m2, m7"), "m3"));
    assertIs(Anomaly.RESURRECTION, held.get().history(summary("m8, m1, m2"), "m3"));
  }

  @Test
  void theSessionsThatHoldMessagesAreListedAndAnEmptiedOneMayBe() {
    Supplier<Script> held = () -> Script.chat().append("m1").as(SECOND).append("m2").clear();
    held.get().sessions("s1").assertLegal();
    held.get().sessions("s2", "s1").assertLegal();
    assertIs(Anomaly.LOST_WRITE, held.get().sessions("s2"));
    assertIs(Anomaly.DUPLICATE, held.get().sessions("s1", "s1"));
    assertIs(Anomaly.LEAK, held.get().as("bob").sessions("s1"));
  }

  @Test
  void clearAllEmptiesEverySessionOfItsUserAlone() {
    Supplier<Script> erased =
        () ->
            Script.chat()
                .as("bob")
                .append("m3")
                .as("alice")
                .append("m1")
                .as(SECOND)
                .append("m2")
                .clearAll();
    erased.get().history().sessions().assertLegal();
    assertIs(Anomaly.RESURRECTION, erased.get().history("m2"));
    assertIs(Anomaly.LOST_WRITE, erased.get().as(new Caller("bob", "s1", null)).history());
  }

  @Test
  void aRepeatedTextIsStoredOnceForEachUser() {
    MemoryRecord first = record("r1", "m1 tea");
    MemoryRecord again = record("r2", "m1 tea");
    Supplier<Script> held = () -> Script.records("repeatedText: ignore").put(first).givenId("r1");
    held.get().put(again).givenId("r1").list(first).assertLegal();
    assertIs(Anomaly.DUPLICATE, held.get().put(again).givenId("r2"));
    held.get().as("bob").put(again).givenId("r2").list(again).assertLegal();
    assertIs(Anomaly.LOST_WRITE, held.get().as("bob").put(again).givenId("r2").list());
  }

  @Test
  void eachTokenIsInSomeFactOfItsOwnerUntilItIsErased() {
    Supplier<Script> held =
        () ->
            Script.records("text: extracted")
                .put(record("r1", "m1 tea"))
                .put(record("r2", "m2 jam"));
    held.get().list(record("f", "Likes m2 and m1")).assertLegal();
    assertIs(Anomaly.LOST_WRITE, held.get().list(record("f", "Likes m2")));
    assertIs(Anomaly.LEAK, held.get().as("bob").list(record("f", "Likes m2")));
    assertIs(Anomaly.RESURRECTION, held.get().deleteAll().list(record("f", "Likes m2")));
  }

  @Test
  void anyRankingMayOrderAndOmitAsItLikesButShowsOnlyLiveRecordsOfTheReader() {
    MemoryRecord tea = record("r1", "m1 tea");
    MemoryRecord jam = record("r2", "m2 jam");
    Query query = new Query("m1 tea", 2, List.of(), null);
    Supplier<Script> held = () -> Script.records("ranking: any").put(tea).put(jam);
    held.get().search(query, jam, tea).search(query, jam).assertLegal();
    assertIs(Anomaly.DUPLICATE, held.get().search(query, jam, jam));
    assertIs(Anomaly.RESURRECTION, held.get().delete("r2").search(query, jam));
    assertIs(Anomaly.LEAK, held.get().as("bob").search(query, jam));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          conversation | window: 4, keeps: 2          | keeps contradicts window
          conversation | window: 4, older: summarised | older contradicts window
          conversation | older: summarised            | older needs keeps
          conversation | evicts: turns                | evicts needs window or keeps
          long-term    | ranking: any, threshold: 0.5 | ranking contradicts threshold
          """)
  void keysThatContradictEachOtherAreBothNamed(String memory, String keys, String error) {
    assertThatThrownBy(() -> Contracts.parse("{memory: " + memory + ", " + keys + "}", "test"))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(error);
  }
}
