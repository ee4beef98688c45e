package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.model.Calls.ALICE;
import static dev.recallcheck.internal.model.Calls.BOB;
import static dev.recallcheck.internal.model.Calls.CUT_OFF;
import static dev.recallcheck.internal.model.Calls.at;
import static dev.recallcheck.internal.model.Calls.call;
import static dev.recallcheck.internal.model.Calls.done;
import static dev.recallcheck.internal.model.Calls.hits;
import static dev.recallcheck.internal.model.Calls.longTerm;
import static dev.recallcheck.internal.model.Calls.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Place;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Where a put's records lie, and whose record a read shows. */
class RecordIndexTest {
  private static final Operation PUT_TWO =
      Operations.putAll(ALICE, List.of(numbered(1), numbered(2)));

  private static Call listed(Caller reader, MemoryRecord... records) {
    return call(Operations.whole(RecordOperation.LIST, reader), hits(records));
  }

  /** The ids that the store gave the first call's records. */
  private static Stream<String> storeIds(Call... calls) {
    return new RecordIndex(longTerm("ids: store"), List.of(calls))
        .writes(calls[0]).stream().flatMap(write -> write.places().stream()).map(Place::id);
  }

  @Test
  void anIdThatTheStoreDidNotTellIsTakenFromAReadOrMadeUp() {
    assertThat(
            storeIds(
                call(PUT_TWO, new Answer.Ids(List.of("x"))),
                listed(ALICE, numbered(2).withId("y"))))
        .containsExactly("x", "y");
    assertThat(storeIds(call(PUT_TWO, CUT_OFF)))
        .containsExactly("(id of m1, call 1)", "(id of m2, call 1)[1]");
  }

  @Test
  void onlyAReadThatMayShowARecordTellsItsId() {
    Call seen = listed(BOB, numbered(1).withId("x"));

    assertThat(storeIds(call(Operations.put(ALICE, numbered(1), List.of("bob")), CUT_OFF), seen))
        .containsExactly("x");
    assertThat(storeIds(call(Operations.put(ALICE, numbered(1)), CUT_OFF), seen))
        .containsExactly("(id of m1, call 1)");
  }

  @Test
  void aTextThatIsWrittenTwiceMayLieUnderEachIdThatShowsIt() {
    Call seen = listed(ALICE, numbered(1).withId("x"), numbered(1).withId("y"));
    Operation twice = Operations.putAll(ALICE, List.of(numbered(1), numbered(1)));

    assertThat(storeIds(call(twice, CUT_OFF), seen))
        .containsOnly("x", "y", "(id of m1, call 1)", "(id of m1, call 1)[1]");
    assertThat(storeIds(call(Operations.put(ALICE, numbered(1)), CUT_OFF), seen))
        .containsExactly("x");
  }

  @Test
  void aReturnedRecordComesFromTheOwnerWhoGaveItThatText() {
    RecordIndex recordIndex =
        new RecordIndex(
            longTerm(),
            List.of(
                done(Operations.put(ALICE, numbered(1))),
                done(Operations.putAll(BOB, List.of(numbered(3)))),
                done(Operations.put(BOB, numbered(1).withText("m5"), List.of("alice"))),
                done(Operations.put(BOB, numbered(2), List.of("alice"))),
                done(Operations.update(BOB, "r1", "m6", null))));

    assertThat(
            Stream.of("m1", "m5", "m6", "m7")
                .map(text -> recordIndex.source(ALICE, numbered(1).withText(text)).scope()))
        .containsExactly(ALICE, BOB, BOB, ALICE);
    assertThat(recordIndex.source(ALICE, numbered(2).withText("m7")))
        .isEqualTo(new Place(BOB, "r2"));
    assertThat(recordIndex.source(ALICE, numbered(3))).isEqualTo(new Place(ALICE, "r3"));
  }

  @Test
  void aReadCountsTheRecordsWhosePutsHadBegunByItsEnd() {
    Call read = listed(ALICE);
    Call touching = done(PUT_TWO).starting(read.end());
    Call later = done(Operations.put(ALICE, numbered(3))).starting(at(3));

    assertThat(new RecordIndex(longTerm(), List.of(read, touching, later)).recordsHad(read))
        .isEqualTo(2);
  }
}
