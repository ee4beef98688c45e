package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Anomaly.CORRUPTION;
import static dev.recallcheck.internal.check.Anomaly.DUPLICATE;
import static dev.recallcheck.internal.check.Anomaly.INCONSISTENT;
import static dev.recallcheck.internal.check.Anomaly.LEAK;
import static dev.recallcheck.internal.check.Anomaly.LOST_WRITE;
import static dev.recallcheck.internal.check.Anomaly.RESURRECTION;
import static dev.recallcheck.internal.check.Anomaly.TORN_RECORD;
import static dev.recallcheck.internal.check.Anomaly.WRONG_SEARCH;
import static dev.recallcheck.internal.check.Script.records;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Where one name for a wrong answer about records ends, and the next begins. */
class RecordAnomalyTest {
  private static final MemoryRecord A = new MemoryRecord("a", "m1");
  private static final MemoryRecord B = new MemoryRecord("b", "m2");
  private static final MemoryRecord NEWER = new MemoryRecord("a", "m3", Map.of("x", 1));
  private static final MemoryRecord MIXED = NEWER.withText("m1");
  private static final Query ANY = new Query("m1", 5);
  private static final String BACK = "a was deleted, and is readable again";
  private static final String CHANGED = "a came back changed";
  private static final String LOST = "a was acknowledged, and is missing";
  private static final String TORN = "a has fields that no one write gave it";

  @Test
  void theUpdateOfARecordLeaksOnlyIfThatRecordWasNotSharedWithTheReader() {
    MemoryRecord updated = A.withText("m3");
    String leak = "\"m3\" was written by alice, and read by bob";
    records()
        .share(A, "bob")
        .update("a", "m3", null)
        .delete("a")
        .as("bob")
        .list(updated)
        .assertNamed(RESURRECTION, BACK);
    records()
        .share(A, "carol")
        .update("a", "m3", null)
        .as("bob")
        .list(updated)
        .assertNamed(LEAK, leak);
    records()
        .share(B, "bob")
        .put(A)
        .update("a", "m3", null)
        .as("bob")
        .list(B, updated)
        .assertNamed(LEAK, leak);
    records()
        .put(A)
        .update("a", "m3", null)
        .as("carol")
        .share(B.withId("a"), "bob")
        .as("bob")
        .list(updated)
        .assertNamed(LEAK, leak);
  }

  @Test
  void aPutOnALiveIdIsALostWriteOnlyIfTheStoreChoseTheId() {
    String summary = "put succeeded on an id that a live record has";
    records("ids: store").put(A).givenId("x").put(B).givenId("x").assertNamed(LOST_WRITE, summary);
    records("repeatedId: reject").put(A).put(NEWER).assertNamed(INCONSISTENT, summary);
  }

  @Test
  void aGetOfTheWrongRecordIsCorruption() {
    records()
        .putAll(A, B)
        .get("a", B)
        .assertNamed(CORRUPTION, "the record has another id than the one asked for");
  }

  @Test
  void aPutThatAnswersAnotherIdIsCorruption() {
    records()
        .put(A)
        .givenId("x")
        .assertNamed(CORRUPTION, "put answered other ids than those of its records");
  }

  @Test
  void aSearchThatOmitsWhatOtherReadsFindChangedIsCorruption() {
    records()
        .put(MIXED)
        .search(ANY)
        .list(A)
        .assertNamed(CORRUPTION, "search leaves out a, which other reads find changed");
  }

  @Test
  void aListBeyondItsCapIsInconsistent() {
    records("listCap: 1").putAll(A, B).list(A, B).assertAnomaly(INCONSISTENT, "at most 1 record");
  }

  @Test
  void aDuplicateShowsMoreOftenThanItsTextWasWritten() {
    MemoryRecord twin = B.withId("c");
    records()
        .putAll(B, twin, A)
        .list(B, twin, A, A.withId("d"))
        .assertNamed(DUPLICATE, "\"m1\" shows more often than it was written");
    records().list(A, A.withId("d")).assertAnomaly(CORRUPTION, "no a");
  }

  @Test
  void aRecordThatASearchOmitsIsLostUnlessItsReaderFindsItAfterwards() {
    records().put(A).search(ANY).assertNamed(LOST_WRITE, LOST);
    records().put(A).list(A).search(ANY).assertNamed(LOST_WRITE, LOST);
    records().put(A).search(ANY).list(NEWER).assertNamed(LOST_WRITE, LOST);
    records().put(A).search(ANY).as("bob").put(A).list(A).assertNamed(LOST_WRITE, LOST);
    records().put(A).list().get("a", A).assertNamed(LOST_WRITE, LOST);
    records()
        .put(A)
        .search(ANY)
        .get("a", A)
        .assertNamed(WRONG_SEARCH, "search leaves out a, which other reads find");
  }

  @Test
  void theRankingIsBlamedOnlyIfTheFieldsAreRight() {
    records()
        .putAll(A, B)
        .search(ANY, B, A)
        .assertNamed(WRONG_SEARCH, "search ranks or selects wrongly");
    records().putAll(A, B).search(ANY, B, MIXED).assertNamed(CORRUPTION, CHANGED);
  }

  @Test
  void aSearchBelowItsRecallSaysHowManyItMissed() {
    Script script = records("exactUpTo: 1", "recall: 1").putAll(A, B).search(new Query("m1", 1), B);
    script.assertNamed(WRONG_SEARCH, "search missed 1 of the best records, such as a");
    script.assertAnomaly(WRONG_SEARCH, "a recall of 1.0");
  }

  @Test
  void aResurrectionIsATextThatWasDeletedAndNotPutAgain() {
    records().put(A).deleteAll().list(A).assertNamed(RESURRECTION, BACK);
    records().update("a", "m1", null).get("a", A).assertNamed(CORRUPTION, CHANGED);
    records().put(A).delete("a").get("a", NEWER).assertNamed(CORRUPTION, CHANGED);
    records().put(A).delete("a").put(A).get("a", MIXED).assertNamed(CORRUPTION, CHANGED);
  }

  @Test
  void anEarlierVersionOfARecordIsALostWrite() {
    records("ttl: 1h", "refreshOn: [read]")
        .put(A)
        .put(NEWER)
        .get("a", A)
        .assertAnomaly(LOST_WRITE, "a: \"m3\" {x: 1}");
    records()
        .put(A)
        .put(NEWER)
        .get("a", A)
        .assertNamed(LOST_WRITE, "an acknowledged write to a is missing");
  }

  @Test
  void mixedFieldsAreTornOnlyAfterAWriteThatWasCutOffOrOverlapped() {
    records().put(A).put(NEWER).unknown().get("a", MIXED).assertNamed(TORN_RECORD, TORN);
    records().put(A).put(NEWER).get("a", MIXED).together(2).assertNamed(TORN_RECORD, TORN);
    records()
        .put(A)
        .update("a", "m3", NEWER.metadata())
        .unknown()
        .get("a", MIXED)
        .assertNamed(TORN_RECORD, TORN);
    records().put(A).put(NEWER).get("a", MIXED).assertNamed(CORRUPTION, CHANGED);
    records().put(A).put(B).unknown().get("a", MIXED).assertNamed(CORRUPTION, CHANGED);
    records()
        .as("bob")
        .put(B.withId("a"))
        .unknown()
        .put(B)
        .as("alice")
        .put(A)
        .get("a", MIXED)
        .assertNamed(CORRUPTION, CHANGED);
  }

  @Test
  void aWriteThatAWholeNewRecordReplacedIsNotWhatIsTorn() {
    MemoryRecord odd = A.withMetadata(Map.of("y", 2));
    records().put(NEWER).unknown().put(A).get("a", odd).assertNamed(CORRUPTION, CHANGED);
    records("repeatedId: merge")
        .put(NEWER)
        .unknown()
        .put(A)
        .get("a", odd)
        .assertNamed(TORN_RECORD, TORN);
    records()
        .put(A)
        .put(NEWER)
        .unknown()
        .update("a", "m1", null)
        .get("a", odd)
        .assertNamed(TORN_RECORD, TORN);
  }

  @Test
  void recordsThatAreEachPossibleButNotTogetherAreInconsistent() {
    String summary = "list gave an answer that no order of the calls allows";
    records("atomic: [list, putAll]")
        .putAll(A, B)
        .list(B)
        .together(2)
        .assertNamed(INCONSISTENT, summary);
  }
}
