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
import static org.assertj.core.api.Assertions.tuple;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Claim;
import dev.recallcheck.internal.model.Content;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Effect;
import dev.recallcheck.internal.model.Effect.Touch;
import dev.recallcheck.internal.model.Model;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Outcome;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a record may hold after each call, and what a read says about it. */
class LongTermModelTest {
  private static final Content OLD = new StoredRecord("m0", Map.of("a", 1L), List.of());
  private static final Map<String, Object> B = Map.of("b", 2L);
  private static final Map<String, Object> BOTH = Map.of("a", 1L, "b", 2L);
  private static final Call PUT = done(Operations.put(ALICE, numbered(1).withMetadata(B)));
  private static final Call PUT_TWO =
      done(Operations.putAll(ALICE, List.of(numbered(1), numbered(2))));
  private static final Operation GET = Operations.byId(RecordOperation.GET, ALICE, "r1");
  private static final Operation LIST = Operations.whole(RecordOperation.LIST, ALICE);

  private static Content stored(String text, Map<String, Object> metadata, String... readers) {
    return new StoredRecord(text, metadata, List.of(readers));
  }

  /** The claim of the last call. */
  private static Claim claim(Contract contract, Call... calls) {
    return Model.of(contract, List.of(calls), false).claim(calls[calls.length - 1]);
  }

  private static List<Content> after(String promise, Content held, Call... calls) {
    List<Effect> effects = claim(longTerm(promise), calls).effects();
    assertThat(effects).hasSize(1);
    return effects.get(0).next().apply(held);
  }

  private static Stream<String> ids(Claim claim) {
    return claim.effects().stream().map(effect -> effect.place().id());
  }

  private static Stream<Content> refusableIn(String promise, Operation operation) {
    Call call = call(operation, new Outcome.Rejected("no"));
    return Model.of(longTerm(promise), List.of(call), false).refusal(call).stream()
        .flatMap(
            effect ->
                Stream.of(Content.EMPTY, OLD).flatMap(held -> effect.next().apply(held).stream()));
  }

  @Test
  void aPutOnARecordDoesWhatTheContractSays() {
    assertThat(after("repeatedId: replace", OLD, PUT)).containsExactly(stored("m1", B));
    assertThat(after("repeatedId: merge", OLD, PUT)).containsExactly(stored("m1", BOTH));
    assertThat(after("repeatedId: ignore", OLD, PUT)).containsExactly(OLD);
    assertThat(after("repeatedId: reject", OLD, PUT)).isEmpty();
    assertThat(after("repeatedId: reject", Content.EMPTY, PUT)).containsExactly(stored("m1", B));
  }

  @Test
  void aPutThatMayKeepTheOldRecordNeedNotCountAsUse() {
    assertThat(
            Stream.of("replace", "ignore", "reject")
                .map(rule -> claim(longTerm("repeatedId: " + rule), PUT).effects().get(0).touch()))
        .containsExactly(Touch.OVERWRITE, Touch.TRIM, Touch.TRIM);
  }

  @Test
  void aPlainPutMayOrMayNotEndTheSharingAndAShareSetsIt() {
    Content shared = stored("m0", Map.of(), "bob");
    Call share = done(Operations.put(ALICE, numbered(1), List.of("carol")));

    assertThat(after("", shared, PUT)).containsExactly(stored("m1", B), stored("m1", B, "bob"));
    assertThat(after("", shared, share)).containsExactly(stored("m1", Map.of(), "carol"));
  }

  @Test
  void anUpdateChangesOnlyWhatItNamesAndCreatesNothing() {
    Call text = done(Operations.update(ALICE, "r1", "m1", null));
    Call metadata = done(Operations.update(ALICE, "r1", null, B));

    assertThat(after("", OLD, text)).containsExactly(stored("m1", Map.of("a", 1L)));
    assertThat(after("", Content.EMPTY, text)).containsExactly(Content.EMPTY);
    assertThat(after("metadataUpdate: either", OLD, metadata))
        .containsExactly(stored("m0", B), stored("m0", BOTH));
  }

  @Test
  void aDeleteAllEmptiesOnlyTheCallersOwnRecords() {
    Call lent = done(Operations.put(BOB, numbered(3), List.of("alice")));

    assertThat(after("", OLD, PUT, lent, done(Operations.whole(RecordOperation.DELETE_ALL, ALICE))))
        .containsExactly(Content.EMPTY);
  }

  @Test
  void aGetShowsTheWholeRecordThatItAskedFor() {
    Call shown = call(GET, hits(numbered(1).withMetadata(B)));

    assertThat(after("", stored("m1", B), shown)).isNotEmpty();
    assertThat(after("", stored("m1", BOTH), shown)).isEmpty();
    assertThat(after("", stored("m2", B), shown)).isEmpty();
    assertThat(after("", OLD, call(GET, hits()))).isEmpty();
    assertThat(after("", OLD, call(GET, CUT_OFF))).containsExactly(OLD);
    assertThat(claim(longTerm(), call(GET, hits(numbered(2)))).objection())
        .isEqualTo("the record has another id than the one asked for");
  }

  @Test
  void aListSpeaksOfEveryRecordUnlessItIsFull() {
    Call first = call(LIST, hits(numbered(1)));

    assertThat(ids(claim(longTerm("listCap: 2"), PUT_TWO, first))).containsExactly("r1", "r2");
    assertThat(ids(claim(longTerm("listCap: 1"), PUT_TWO, first))).containsExactly("r1");
    assertThat(claim(longTerm("listCap: 1"), PUT_TWO, first).objection()).isNull();
    assertThat(
            claim(longTerm("listCap: 1"), PUT_TWO, call(LIST, hits(numbered(1), numbered(2))))
                .objection())
        .isEqualTo("at most 1 record");
    assertThat(claim(longTerm(), PUT_TWO, call(LIST, hits(numbered(1), numbered(1)))).objection())
        .isEqualTo("each record once");
  }

  @Test
  void aListThatWasCutOffFitsEveryStateAndMayCountAsUse() {
    assertThat(after("", OLD, PUT, call(LIST, CUT_OFF))).containsExactly(OLD);
    assertThat(claim(longTerm(), PUT, call(LIST, CUT_OFF)).effects())
        .map(Effect::touch)
        .containsExactly(Touch.GLANCE);
  }

  @Test
  void anothersRecordIsListedExactlyWhileItIsShared() {
    Call lent = done(Operations.put(BOB, numbered(1), List.of("alice")));
    Content shared = stored("m1", Map.of(), "alice");
    Content withdrawn = stored("m1", Map.of());

    assertThat(after("", shared, lent, call(LIST, hits(numbered(1))))).isNotEmpty();
    assertThat(after("", withdrawn, lent, call(LIST, hits(numbered(1))))).isEmpty();
    assertThat(after("", shared, lent, call(LIST, hits()))).isEmpty();
    assertThat(after("", withdrawn, lent, call(LIST, hits()))).isNotEmpty();
  }

  @Test
  void aRecordThatTwoOwnersCouldHaveWrittenSpeaksForNeither() {
    Call lent = done(Operations.put(BOB, numbered(1), List.of("alice")));

    assertThat(ids(claim(longTerm(), PUT_TWO, lent, call(LIST, hits(numbered(1))))))
        .containsExactly("r2");
  }

  @Test
  void aSearchAmongMoreThanExactUpToOnlyOmitsWhatItShouldHaveFound() {
    MemoryRecord near = new MemoryRecord("r3", "m1 m4");
    Call more = done(Operations.put(ALICE, near));
    Call search = call(Operations.search(ALICE, new Query("m1", 1)), hits(near));

    assertThat(ids(claim(longTerm("exactUpTo: 3"), PUT_TWO, more, search)))
        .containsExactly("r3", "r1", "r2");
    assertThat(claim(longTerm("exactUpTo: 2"), PUT_TWO, more, search).omissions())
        .map(omission -> omission.effect().place().id(), Claim.Omission::outrankedBy)
        .containsExactly(tuple("r1", 0));
  }

  @Test
  void plainInputMayBeRefusedOnlyForAMissingOrARepeatedId() {
    assertThat(refusableIn("", Operations.byId(RecordOperation.DELETE, ALICE, "r1")))
        .containsExactly(Content.EMPTY);
    assertThat(refusableIn("ids: store", GET)).containsExactly(Content.EMPTY);
    assertThat(refusableIn("repeatedId: reject", PUT.operation())).containsExactly(OLD);
    assertThat(
            Stream.of(GET, LIST, PUT.operation()).flatMap(operation -> refusableIn("", operation)))
        .isEmpty();
  }

  @Test
  void aPutUnderAGuessedIdMayHaveGoneElsewhere() {
    Operation put = Operations.put(ALICE, numbered(1));
    Call[] calls = {call(put, CUT_OFF), call(LIST, hits(numbered(1))), call(put, CUT_OFF)};

    assertThat(after("ids: store", Content.EMPTY, calls))
        .containsExactly(Content.EMPTY, stored("m1", Map.of()));
    assertThat(after("ids: store", OLD, calls)).containsExactly(OLD);
  }
}
