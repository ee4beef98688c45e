package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Script.chat;
import static dev.recallcheck.internal.check.Script.records;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Outcome;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Which call is blamed, and for what. */
class BlameTest {
  private static final MemoryRecord A = new MemoryRecord("a", "m1");
  private static final MemoryRecord B = new MemoryRecord("b", "m2");
  private static final MemoryRecord ODD = A.withId("a*");

  private static String name(Script script) {
    return Words.of(((Verdict.Violation) script.verdict()).anomaly());
  }

  private static Outcome ids(String... ids) {
    return new Outcome.Ok(new Answer.Ids(List.of(ids)));
  }

  @Test
  void whatWasStoredCanBeChangedAndRemoved() {
    Supplier<Script> chat = () -> chat().as(new Caller("alice", "a*", null)).append("m1");
    Supplier<Script> user = () -> records().as("u*").put(A);
    Supplier<Script> id = () -> records().put(ODD);
    assertThat(
            List.of(
                chat.get().clear(),
                chat.get().pop(),
                chat.get().replace("m2"),
                chat.get().replaceIf("m1", "m2", true),
                user.get().deleteAll(),
                user.get().delete("a"),
                id.get().delete("a*"),
                id.get().update("a*", "m2", null),
                records("ids: store").put(A).givenId("x-1").delete("x-1"),
                records()
                    .as(new Caller("u*", "s1", null))
                    .put(A)
                    .as(new Caller("u*", "s2", null))
                    .deleteAll()))
        .allSatisfy(script -> assertThat(name(script.rejected())).isEqualTo("error"));
  }

  @Test
  void aRefusalStandsWhereNothingIsStoredOrTheRestOfTheInputIsUnusual() {
    chat().as("a*").append("m1").rejected().clear().rejected().assertLegal();
    chat().as("a*").append("m1").replace("M2!").rejected().assertLegal();
    records().put(ODD).delete("a*").delete("a*").rejected().assertLegal();
    records().put(ODD).delete("b*").rejected().assertLegal();
    records("ids: store").put(A).givenId("x-1").delete("x-1").get("x-1").rejected().assertLegal();
    records().put(A).as(new Caller("alice", "s*", null)).deleteAll().rejected().assertLegal();
  }

  @Test
  void aWriteAnswersItsOwnIdsInTheirOrder() {
    assertThat(
            List.of(
                records().put(A).givenId("x"),
                records().share(A, "bob").givenId("x"),
                records().putAll(A, B).ending(ids("b", "a")),
                records("ids: store").putAll(A, B).ending(ids("x"))))
        .allSatisfy(script -> assertThat(name(script)).isEqualTo("corruption"));
    records().putAll(A, B).ending(ids("a", "b")).assertLegal();
  }

  @Test
  void anUpdateMayMergeOrReplaceButALayerMustKeepToOneOfTheTwo() {
    MemoryRecord merged = A.withMetadata(Map.of("x", 1, "y", 2));
    Supplier<Script> merging =
        () ->
            records()
                .put(A.withMetadata(Map.of("x", 1)))
                .update("a", null, Map.of("y", 2))
                .get("a", merged);
    MemoryRecord replaced = A.withMetadata(Map.of("z", 3));
    Script both = merging.get().update("a", null, replaced.metadata()).get("a", replaced);
    assertThat(both.assertIllegal().anomaly()).isEqualTo(Anomaly.CORRUPTION);
    assertThat(both.proof().calls()).contains(2, 4);
    merging
        .get()
        .update("a", null, replaced.metadata())
        .get("a", A.withMetadata(Map.of("x", 1, "y", 2, "z", 3)))
        .assertLegal();
    records()
        .put(merged)
        .update("a", null, replaced.metadata())
        .update("a", null, Map.of())
        .get("a", replaced)
        .assertLegal();
  }

  @Test
  void onlyAWriteThatReturnedIsCalledAcknowledged() {
    String lost = "\"m1\" was acknowledged, and is missing";
    chat().append("m1").replace("m2").unknown().history().assertNamed(Anomaly.LOST_WRITE, lost);
    chat().append("m1").append("m2").unknown().last(1).assertNamed(Anomaly.LOST_WRITE, lost);
    chat()
        .append("m2")
        .unknown()
        .history("m2")
        .append("m1")
        .history()
        .assertNamed(Anomaly.LOST_WRITE, lost);
    chat()
        .append("m1")
        .unknown()
        .history("m1")
        .history()
        .assertNamed(Anomaly.LOST_WRITE, "\"m1\" was read, and is missing");
    records()
        .put(A)
        .unknown()
        .list(A)
        .list()
        .assertNamed(Anomaly.LOST_WRITE, "a was read, and is missing");
  }

  @Test
  void dataThatIsMissingBecauseAnotherUserHasItIsALeak() {
    MemoryRecord handed = new MemoryRecord("a", "m1", Map.of("user_id", "bob"));
    assertThat(
            List.of(
                records().put(handed).list().as("bob").list(handed),
                records().put(A).update("a", null, handed.metadata()).list().as("bob").list(handed),
                chat().append("m1").history().as("bob").history("m1")))
        .allSatisfy(
            script -> {
              assertThat(name(script)).isEqualTo("leak");
              assertThat(script.proof().violation().anomaly()).isEqualTo(Anomaly.LEAK);
            });
    assertThat(name(records().share(A, "bob").list().as("bob").list(A))).isEqualTo("lost-write");
  }

  @Test
  void aMessageThatAWholeReadStillFindsIsNotLost() {
    Script last = chat().append("m1", "m2").last(1, "m1").history("m1", "m2");
    assertThat(name(last)).isEqualTo("wrong-part");
    assertThat(Words.of(last.proof().violation().anomaly())).isEqualTo("wrong-part");
    assertThat(name(chat().append("m1", "m2").pop("m1").history("m2"))).isEqualTo("wrong-part");
    assertThat(name(chat().append("m1", "m2").last(1, "m1").history("m1"))).isEqualTo("lost-write");
  }

  @Test
  void aRecordedTextThatNobodyWroteIsItsOwnProofAmongAnyNumberOfOverlappingWrites() {
    Script script = records();
    for (int i = 0; i < 40; i++) {
      script.put(A.withText("m" + i)).open().update("a", null, Map.of("k" + i, i)).open();
    }
    Proof proof = script.get("a", A.withText("nobody")).proof();
    assertThat(proof.violation().anomaly()).isEqualTo(Anomaly.CORRUPTION);
    assertThat(proof.calls()).containsExactly(80);
  }
}
