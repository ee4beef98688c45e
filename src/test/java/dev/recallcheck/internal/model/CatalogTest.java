package dev.recallcheck.internal.model;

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
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Where a put's records lie, and whose record a read shows. */
class CatalogTest {
  private static final Operation PUT_TWO =
      new Operation.PutAll(ALICE, List.of(numbered(1), numbered(2)));

  private static Call listed(Caller reader, MemoryRecord... records) {
    return call(new Operation.Whole(OperationType.LIST, reader), hits(records));
  }

  /** The ids that the store gave the first call's records. */
  private static Stream<String> storeIds(Call... calls) {
    return new Catalog(longTerm("ids: store"), List.of(calls))
        .written(calls[0]).stream().map(Place::id);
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

    assertThat(storeIds(call(new Operation.Put(ALICE, numbered(1), List.of("bob")), CUT_OFF), seen))
        .containsExactly("x");
    assertThat(storeIds(call(new Operation.Put(ALICE, numbered(1)), CUT_OFF), seen))
        .containsExactly("(id of m1, call 1)");
  }

  @Test
  void aTextThatIsWrittenTwiceMayLieUnderEachIdThatShowsIt() {
    Call seen = listed(ALICE, numbered(1).withId("x"), numbered(1).withId("y"));
    Operation twice = new Operation.PutAll(ALICE, List.of(numbered(1), numbered(1)));

    assertThat(storeIds(call(twice, CUT_OFF), seen)).containsExactly("x", "y");
    assertThat(storeIds(call(new Operation.Put(ALICE, numbered(1)), CUT_OFF), seen))
        .containsExactly("x");
  }

  @Test
  void aReturnedRecordComesFromTheOwnerWhoGaveItThatText() {
    Catalog catalog =
        new Catalog(
            longTerm(),
            List.of(
                done(new Operation.Put(ALICE, numbered(1))),
                done(new Operation.PutAll(BOB, List.of(numbered(3)))),
                done(new Operation.Put(BOB, numbered(1).withText("m5"), List.of("alice"))),
                done(new Operation.Put(BOB, numbered(2), List.of("alice"))),
                done(new Operation.Update(BOB, "r1", "m6", null))));

    assertThat(
            Stream.of("m1", "m5", "m6", "m7")
                .map(text -> catalog.source(ALICE, numbered(1).withText(text)).scope()))
        .containsExactly(ALICE, BOB, BOB, ALICE);
    assertThat(catalog.source(ALICE, numbered(2).withText("m7"))).isEqualTo(new Place(BOB, "r2"));
    assertThat(catalog.source(ALICE, numbered(3))).isEqualTo(new Place(ALICE, "r3"));
  }

  @Test
  void aReadCountsTheRecordsWhosePutsHadBegunByItsEnd() {
    Call read = listed(ALICE);
    Call touching = done(PUT_TWO).starting(read.end());
    Call later = done(new Operation.Put(ALICE, numbered(3))).starting(at(3));

    assertThat(new Catalog(longTerm(), List.of(read, touching, later)).given(read)).isEqualTo(2);
  }
}
