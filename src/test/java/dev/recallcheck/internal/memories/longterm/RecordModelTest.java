package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.model.Calls.ALICE;
import static dev.recallcheck.internal.model.Calls.BOB;
import static dev.recallcheck.internal.model.Calls.CUT_OFF;
import static dev.recallcheck.internal.model.Calls.call;
import static dev.recallcheck.internal.model.Calls.done;
import static dev.recallcheck.internal.model.Calls.hits;
import static dev.recallcheck.internal.model.Calls.longTerm;
import static dev.recallcheck.internal.model.Calls.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.Use;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the records may be after each call, and which answers are right. */
class RecordModelTest {
  private static final Map<String, Object> B = Map.of("b", 2L);
  private static final Map<String, Object> BOTH = Map.of("a", 1L, "b", 2L);
  private static final Records NONE = new Records(Map.of());
  private static final Records OLD = holding("m0", Map.of("a", 1L));
  private static final Records TWO =
      holding("m1", Map.of()).with(new Place(ALICE, "r2"), stored("m2"));
  private static final Call PUT = done(Operations.put(ALICE, numbered(1).withMetadata(B)));
  private static final Operation GET = Operations.byId(RecordOperation.GET, ALICE, "r1");
  private static final Operation LIST = RecordOperation.LIST.by(ALICE);

  private static StoredRecord stored(String text, String... readers) {
    return new StoredRecord(text, Map.of(), List.of(readers));
  }

  /** Alice's r1, and nothing else. */
  private static Records holding(String text, Map<String, Object> metadata, String... readers) {
    return NONE.with(new Place(ALICE, "r1"), new StoredRecord(text, metadata, List.of(readers)));
  }

  private static RecordModel model(String promise) {
    return new RecordModel(longTerm(promise), false, call -> 3);
  }

  @Test
  void aPutOnARecordDoesWhatTheContractSays() {
    assertThat(model("repeatedId: replace").next(OLD, PUT)).containsExactly(holding("m1", B));
    assertThat(model("repeatedId: merge").next(OLD, PUT)).containsExactly(holding("m1", BOTH));
    assertThat(model("repeatedId: ignore").next(OLD, PUT)).containsExactly(OLD);
    assertThat(model("repeatedId: reject").next(OLD, PUT)).isEmpty();
    assertThat(model("repeatedId: reject").next(NONE, PUT)).containsExactly(holding("m1", B));
    assertThat(model("ids: store").next(OLD, PUT)).isEmpty();
  }

  @Test
  void aPutThatMayKeepTheOldRecordNeedNotCountAsUse() {
    assertThat(
            Stream.of("replace", "ignore", "reject")
                .map(rule -> model("repeatedId: " + rule).use(RecordOperation.PUT)))
        .containsExactly(Use.OVERWRITE, Use.POSSIBLE_ACCESS, Use.POSSIBLE_ACCESS);
  }

  @Test
  void aPlainPutMayOrMayNotEndTheSharingAndAShareSetsIt() {
    Records shared = holding("m0", Map.of(), "bob");
    Call share = done(Operations.put(ALICE, numbered(1), List.of("carol")));
    assertThat(model("").next(shared, PUT))
        .containsExactly(holding("m1", B), holding("m1", B, "bob"));
    assertThat(model("").next(shared, share)).containsExactly(holding("m1", Map.of(), "carol"));
  }

  @Test
  void anUpdateChangesOnlyWhatItNamesAndCreatesNothing() {
    Call text = done(Operations.update(ALICE, "r1", "m1", null));
    Call metadata = done(Operations.update(ALICE, "r1", null, B));
    assertThat(model("").next(OLD, text)).containsExactly(holding("m1", Map.of("a", 1L)));
    assertThat(model("").next(NONE, text)).containsExactly(NONE);
    assertThat(model("metadataUpdate: either").next(OLD, metadata))
        .containsExactly(holding("m0", B), holding("m0", BOTH));
  }

  @Test
  void aDeleteAllEmptiesOnlyTheCallersOwnRecords() {
    Place lent = new Place(BOB, "r3");
    assertThat(
            model("")
                .next(
                    TWO.with(lent, stored("m3", "alice")),
                    done(RecordOperation.DELETE_ALL.by(ALICE))))
        .containsExactly(NONE.with(lent, stored("m3", "alice")));
  }

  @Test
  void aGetShowsTheWholeRecordThatItAskedFor() {
    Call shown = call(GET, hits(numbered(1).withMetadata(B)));
    assertThat(model("").next(holding("m1", B), shown)).isNotEmpty();
    assertThat(model("").next(holding("m1", BOTH), shown)).isEmpty();
    assertThat(model("").next(holding("m2", B), shown)).isEmpty();
    assertThat(model("").next(OLD, call(GET, hits()))).isEmpty();
    assertThat(model("").next(OLD, call(GET, CUT_OFF))).containsExactly(OLD);
    assertThat(model("").objection(call(GET, hits(numbered(2)))))
        .isEqualTo("the record has another id than the one asked for");
  }

  @Test
  void aListShowsEachRecordOnceUnlessItIsFull() {
    Call first = call(LIST, hits(numbered(1)));
    assertThat(model("listCap: 2").next(TWO, first)).isEmpty();
    assertThat(model("listCap: 1").next(TWO, first)).containsExactly(TWO);
    assertThat(model("listCap: 2").next(TWO, call(LIST, hits(numbered(1), numbered(1))))).isEmpty();
    assertThat(model("listCap: 1").objection(first)).isNull();
    assertThat(model("listCap: 1").objection(call(LIST, hits(numbered(1), numbered(2)))))
        .isEqualTo("at most 1 record");
  }

  @Test
  void anothersRecordIsListedExactlyWhileItIsShared() {
    Records shared = NONE.with(new Place(BOB, "r1"), stored("m1", "alice"));
    Records withdrawn = NONE.with(new Place(BOB, "r1"), stored("m1"));
    assertThat(model("").next(shared, call(LIST, hits(numbered(1))))).isNotEmpty();
    assertThat(model("").next(withdrawn, call(LIST, hits(numbered(1))))).isEmpty();
    assertThat(model("").next(shared, call(LIST, hits()))).isEmpty();
    assertThat(model("").next(withdrawn, call(LIST, hits()))).isNotEmpty();
  }

  @Test
  void aSearchAmongMoreThanExactUpToIsHeldToTheRecall() {
    Records held = TWO.with(new Place(ALICE, "r3"), stored("m1 m4"));
    MemoryRecord near = new MemoryRecord("r3", "m1 m4");
    Call search = call(Operations.search(ALICE, new Query("m1", 2)), hits(near, numbered(2)));
    assertThat(model("exactUpTo: 3\nrecall: 0.5").next(held, search)).isEmpty();
    assertThat(model("exactUpTo: 2\nrecall: 0.5").next(held, search)).isNotEmpty();
    assertThat(model("exactUpTo: 2\nrecall: 1").next(held, search)).isEmpty();
  }

  @Test
  void plainInputMayBeRejectedOnlyForAMissingOrARepeatedId() {
    assertThat(rejectable("", false))
        .containsExactly(RecordOperation.DELETE, RecordOperation.UPDATE);
    assertThat(rejectable("ids: store", false))
        .containsExactly(RecordOperation.GET, RecordOperation.DELETE, RecordOperation.UPDATE);
    assertThat(rejectable("", true)).isEmpty();
    assertThat(rejectable("repeatedId: reject", true))
        .containsExactly(RecordOperation.PUT, RecordOperation.PUT_ALL, RecordOperation.SHARE);
  }

  private static Stream<RecordOperation> rejectable(String promise, boolean live) {
    return Stream.of(RecordOperation.values()).filter(type -> model(promise).mayReject(type, live));
  }
}
