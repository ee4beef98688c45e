package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Script.records;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.scenario.Fault;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** What each line of a long-term contract says about records, and what it still forbids. */
class RecordContractTest {
  private static final MemoryRecord A = new MemoryRecord("a", "m1");
  private static final MemoryRecord B = new MemoryRecord("b", "m2");
  private static final MemoryRecord OLD = new MemoryRecord("a", "m1", Map.of("x", 1));
  private static final MemoryRecord NEW = new MemoryRecord("a", "m2", Map.of("y", 2));
  private static final MemoryRecord MERGED = NEW.withMetadata(Map.of("x", 1, "y", 2));

  @Test
  void aReadersDeleteAllDoesNotRefreshARecordThatWasSharedWithThem() {
    MemoryRecord lent = new MemoryRecord("a", "m1");
    Supplier<Script> pastItsTtl =
        () ->
            records("ttl: 1h", "refreshOn: [write]")
                .share(lent, "bob")
                .advance("40m")
                .as("bob")
                .deleteAll()
                .list(lent)
                .advance("40m")
                .as("alice");

    pastItsTtl.get().list().assertLegal();
    pastItsTtl.get().list(lent).assertIllegal();
  }

  @Test
  void aRepeatedIdDoesWhatTheContractSaysAndNothingElse() {
    Map.of("replace", NEW, "merge", MERGED, "ignore", OLD)
        .forEach(
            (rule, right) -> {
              for (MemoryRecord seen : List.of(OLD, NEW, MERGED)) {
                assertThat(
                        records("repeatedId: " + rule).put(OLD).put(NEW).get("a", seen).verdict())
                    .as("%s under %s", seen, rule)
                    .isInstanceOf(
                        seen.equals(right) ? Verdict.Legal.class : Verdict.Violation.class);
              }
            });
  }

  @Test
  void aLayerThatRejectsRepeatsRejectsOnlyRepeats() {
    String rule = "repeatedId: reject";
    records(rule).put(A).put(A.withText("m3")).rejected().get("a", A).assertLegal();
    records(rule).put(A).putAll(B, A.withText("m3")).rejected().list(A, B).assertLegal();
    records(rule).put(A).put(A.withText("m3")).assertIllegal();
    records(rule).put(A).rejected().assertIllegal();
    records(rule).putAll(A, B).rejected().assertIllegal();
  }

  @Test
  void aBatchMayBeRejectedOnlyForAnIdThatItsOwnScopeMayHaveTaken() {
    String rule = "repeatedId: reject";
    records(rule).putAll(A, A.withText("m3")).rejected().assertLegal();
    records(rule).as("bob").put(A).as("alice").putAll(A, B).rejected().assertIllegal();
    records(rule).delete("a").put(A.withId("c")).putAll(A, B).rejected().assertIllegal();
    records(rule)
        .putAll(A, B)
        .rejected()
        .put(A)
        .assertNamed(Anomaly.ERROR, "putAll refused plain input: no");
    records().put(A).putAll(A, B).rejected().assertIllegal();
  }

  @Test
  void anUnusualIdMayBeRefusedUntilTheSameCallerHasStoredIt() {
    MemoryRecord odd = A.withId("a:b");
    records().put(odd).get("a:b").rejected().assertIllegal();
    records().put(odd).get("a:c").rejected().as("bob").get("a:b").rejected().assertLegal();
    records().delete("a:b").update("a:b", "m1", null).get("a:b").rejected().put(odd).assertLegal();
  }

  @Test
  void anUpdateReplacesOrMergesMetadataAsTheContractSays() {
    for (String rule : List.of("replace", "merge", "either")) {
      for (MemoryRecord seen : List.of(NEW, MERGED)) {
        boolean legal = !rule.equals(seen.equals(NEW) ? "merge" : "replace");
        Script script =
            records("metadataUpdate: " + rule).put(OLD).update("a", "m2", NEW.metadata());
        assertThat(script.get("a", seen).verdict())
            .as("%s under %s", seen, rule)
            .isInstanceOf(legal ? Verdict.Legal.class : Verdict.Violation.class);
      }
    }
  }

  @Test
  void anUpdateOrADeleteMayBeRefusedOnlyOnAMissingId() {
    records().update("a", "m1", null).rejected().delete("a").rejected().assertLegal();
    records().update("a", "m1", null).get("a", A).assertIllegal();
    records().put(A).delete("a").rejected().assertIllegal();
  }

  @Test
  void aStoreThatChoosesIdsMustGiveNewOnesAndKeepThem() {
    records("ids: store")
        .put(A)
        .givenId("x")
        .put(A.withText("m2"))
        .givenId("y")
        .list(A.withId("x"), B.withId("y"))
        .assertLegal();
    records("ids: store").put(A).givenId("x").list(A).assertIllegal();
    records("ids: store").put(A).givenId("x").put(B).givenId("x").assertIllegal();
  }

  @Test
  void aPutThatNeverGotItsIdShowsOnceUnderAnyId() {
    records("ids: store").put(A).unknown().list(A.withId("x")).assertLegal();
    records("ids: store").put(A).unknown().list(A.withId("x"), A.withId("y")).assertIllegal();
  }

  @Test
  void aPutThatNeverGotItsIdMayShowOnlyAfterAnUpdate() {
    MemoryRecord updated = new MemoryRecord("x", "m2");
    records("ids: store").put(A).unknown().update("x", "m2", null).list(updated).assertLegal();
    records("ids: store").update("x", "m2", null).put(A).unknown().list(updated).assertIllegal();
  }

  @Test
  void anAtomicBatchThatNeverGotItsIdsShowsInPartOnlyAfterADelete() {
    String[] contract = {"ids: store", "atomic: [putAll]"};
    records(contract).putAll(A, B).unknown().delete("y").list(A.withId("x")).assertLegal();
    records(contract).delete("y").putAll(A, B).unknown().list(A.withId("x")).assertIllegal();
  }

  @Test
  void aBatchThatIsWholeOrNothingMayBeRejectedOnlyWhileOneOfItsIdsIsLive() {
    String[] contract = {"repeatedId: reject", "atomic: [putAll]"};
    records(contract).put(A).putAll(A, B).rejected().assertLegal();
    records(contract).put(A).delete("a").putAll(A, B).rejected().assertIllegal();
  }

  @Test
  void whatOneOutageLostIsAnEarlierStateToTheNext() {
    records("durability: none")
        .put(A)
        .outage(Fault.KILL)
        .list()
        .outage(Fault.KILL)
        .list(A)
        .assertLegal();
    records("durability: none").put(A).outage(Fault.KILL).list().list(A).assertIllegal();
  }

  @Test
  void aRepeatedTextDoesNotTieAnUnansweredPutToTheWrongId() {
    MemoryRecord x = A.withId("x");
    records("ids: store").put(A).unknown().list().put(A).unknown().list(x).assertLegal();
    records("ids: store")
        .put(A)
        .givenId("x")
        .list(x)
        .delete("x")
        .put(A)
        .unknown()
        .list(x)
        .assertLegal();
    records("ids: store")
        .as("bob")
        .put(A)
        .givenId("y")
        .list(A.withId("y"))
        .as("alice")
        .put(A)
        .unknown()
        .list(x)
        .assertLegal();
  }

  @Test
  void aStoreThatChoosesIdsMayRefuseToGetOnlyOneThatItDidNotChoose() {
    records("ids: store").get("a").rejected().assertLegal();
    records("ids: store").put(A).givenId("x").get("x").rejected().assertIllegal();
    records("ids: store").put(A).givenId("x-1").get("x-1").rejected().assertIllegal();
    records().get("a").rejected().assertIllegal();
  }

  @Test
  void numbersComeBackAsPreciselyAsTheContractSays() {
    long big = (1L << 53) + 1;
    records().put(number(1)).get("a", number(1.0)).assertLegal();
    records().put(number(big)).get("a", number((double) big)).assertIllegal();
    records("numbers: double").put(number(big)).get("a", number((double) big)).assertLegal();
    records("numbers: double").put(number(0.1)).get("a", number((double) 0.1f)).assertIllegal();
    records("numbers: float").put(number(0.1)).get("a", number((double) 0.1f)).assertLegal();
    records("numbers: float").put(number(0.1)).get("a", number(0.11)).assertIllegal();
  }

  @Test
  void aLayerMayAddOnlyTheKeysThatTheContractLists() {
    records("addedKeys: [x]").put(A).get("a", OLD).assertLegal();
    records("addedKeys: [y]").put(A).get("a", OLD).assertIllegal();
  }

  @Test
  void aNullValueOfARecordEqualsAnAbsentOne() {
    records().put(A.withMetadata(Collections.singletonMap("x", null))).get("a", A).assertLegal();
    records().put(OLD).get("a", A).assertIllegal();
  }

  @Test
  void aBatchShowsInPartUnlessBothItAndTheReadAreAtomic() {
    records().putAll(A, B).list(B).together(2).assertLegal();
    records("atomic: [list]").putAll(A, B).list(B).together(2).assertLegal();
    records("atomic: [putAll]").putAll(A, B).list(B).together(2).assertLegal();
    records("atomic: [list, putAll]").putAll(A, B).list(B).together(2).assertIllegal();
  }

  @Test
  void anAtomicReadShowsEveryRecordOfItsClientsOwnBatch() {
    String[] contract = {"atomic: [list]", "consistency: read-your-writes"};
    records(contract).putAll(A, B).client(1).list(B).assertLegal();
    records(contract).putAll(A, B).list(A).assertIllegal();
    records(contract).putAll(A, B).list(B).assertIllegal();
  }

  @Test
  void aCappedListReturnsAnyRecordsUpToItsCap() {
    records("listCap: 1").putAll(A, B).list(A).list(B).assertLegal();
    records("listCap: 1").putAll(A, B).list().assertIllegal();
    records("listCap: 1").putAll(A, B).list(A, B).assertIllegal();
  }

  @Test
  void eachRecordExpiresOnItsOwn() {
    String[] contract = {"ttl: 1h", "refreshOn: [write]"};
    records(contract).put(A).advance("40m").put(B).advance("40m").list(B).assertLegal();
    records(contract).put(A).advance("40m").put(B).advance("40m").list(A, B).assertIllegal();
  }

  @Test
  void sessionsAndAgentsShareRecordsOnlyWhereTheContractSaysSo() {
    Caller writer = new Caller("alice", "s1", "a1");
    Caller otherSession = new Caller("alice", "s2", "a1");
    Caller otherAgent = new Caller("alice", "s1", "a2");
    String rule = "sharedAcross: [sessions]";
    records().as(writer).put(A).as(otherAgent).list(A).assertLegal();
    records(rule).as(writer).put(A).as(otherSession).list(A).as(otherAgent).list().assertLegal();
    records(rule).as(writer).put(A).as(otherSession).list().assertIllegal();
    records(rule).as(writer).put(A).as(otherAgent).list(A).assertIllegal();
  }

  @Test
  void aSharedRecordShowsToItsReadersAndObeysOnlyItsOwner() {
    records().share(A, "bob").as("bob").delete("a").get("a").list(A).assertLegal();
    records().share(A, "bob").as("bob").list().assertIllegal();
    records().share(A, "bob").as("carol").list(A).assertIllegal();
    records().share(A, "bob").delete("a").as("bob").list(A).assertIllegal();
  }

  @Test
  void aSharedRecordIsNotTakenForTheReadersOwn() {
    records().share(A, "bob").as("bob").update("a", "m1", null).list(A).assertLegal();
    records().share(A, "bob").as("bob").put(A).list(A, A).delete("a").list(A).assertLegal();
  }

  private static MemoryRecord number(Number value) {
    return A.withMetadata(Map.of("n", value));
  }
}
