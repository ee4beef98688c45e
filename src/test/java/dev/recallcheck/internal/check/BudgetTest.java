package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Script.chat;
import static dev.recallcheck.internal.check.Script.records;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Histories that are hard to search. */
class BudgetTest {

  @Test
  @Tag("large")
  void sixteenOverlappingAppendsAreDecided() {
    List<String> order = new ArrayList<>(IntStream.range(0, 16).mapToObj(n -> "m" + n).toList());
    Collections.shuffle(order, new Random(1));
    overlapping(16, n -> "m" + n).history(order.toArray()).assertLegal();
    Verdict.Violation violation =
        overlapping(16, n -> "m" + n).history(order.subList(1, 16).toArray()).assertIllegal();
    assertThat(violation.anomaly()).isEqualTo(Anomaly.LOST_WRITE);
  }

  @Test
  @Tag("large")
  void aHistoryThatIsTooHardIsUndecidedRatherThanGuessed() {
    // Each content is written twice, so the read does not give the order away.
    Object[] seen = IntStream.range(0, 12).mapToObj(n -> "m" + n).toArray();
    assertThat(overlapping(24, n -> "m" + n / 2).history(seen).verdict())
        .isEqualTo(new Verdict.Undecided());
  }

  @Test
  @Tag("large")
  void aLargeBatchUnderAnAtomicReadIsDecided() {
    MemoryRecord[] many = many(1000);
    records("atomic: [list]").putAll(many).list(many).assertLegal();
  }

  @Test
  void anAtomicReadThatMayRefreshAThousandRecordsWhileTheClockStandsStillIsDecided() {
    MemoryRecord[] many = many(1001);
    Script script = records("atomic: [list]", "ttl: 1h", "refreshOn: [write, read]");

    script.putAll(many).list(many).list(many).assertLegal();
    assertIllegal(script.contract(), script.list().done().calls());
  }

  @Test
  void anAtomicSearchAmongAThousandRecordsIsHeldToTheRecall() {
    MemoryRecord[] many = many(1001);
    Script script = records("atomic: [search]").putAll(many);
    Query all = new Query("far", 2000);

    assertThat(script.search(all).assertIllegal().summary()).contains("at least 10");
  }

  @Test
  void theOneRecordThatAnAtomicSearchMissedIsFoundAmongAThousandThatAreGone() {
    MemoryRecord kept = new MemoryRecord("kept", "m2000");
    Script script =
        records("atomic: [search]", "recall: 1").putAll(many(1001)).deleteAll().put(kept);

    script.search(new Query("far", 10), kept).assertLegal();
    assertThat(script.search(new Query("far", 10)).assertIllegal().summary()).contains("kept");
  }

  @Test
  @Tag("large")
  void anAtomicReadThatMayRefreshEachOfManyRecordsIsNeverAFalseAlarm() {
    MemoryRecord[] many = many(40);
    Script script = records("atomic: [list]", "ttl: 1h", "refreshOn: [read]").putAll(many);
    assertThat(script.advance("40m").list(many).advance("40m").list().verdict())
        .isNotInstanceOf(Verdict.Violation.class);
  }

  @Test
  @Tag("large")
  void aHardConversationLeavesEachOtherOneItsOwnAllowance() {
    Object[] seen = IntStream.range(0, 12).mapToObj(n -> "m" + n).toArray();
    Script script = overlapping(24, n -> "m" + n / 2).history(seen);
    assertThat(Checker.decide(script.contract(), script.done(), Budget.full()).undecided())
        .hasSize(25);

    script.as("bob").append("m0").append("m0").together(2).history("m0");
    assertIllegal(script.contract(), script.done().calls());
    script.last(0).rejected();
    assertIllegal(script.contract(), script.done().calls());
  }

  @Test
  void aSearchThatMayHaveMissedARecordIsUndecidedRatherThanPassed() {
    Script script = records("exactUpTo: 0", "recall: 1");
    putAtOnce(script, "a", 16).search(new Query("far", 1));

    assertThat(withSlightBudget(script)).isEqualTo(Legality.UNDECIDED);
  }

  @Test
  void aShortcutThatFailsLeavesTheBudgetToTheSearchThatDecides() {
    Script script = records("exactUpTo: 0", "recall: 1");
    Query query = new Query("far", 1);
    putAtOnce(script, "b", 7).search(query).delete("b");
    putAtOnce(script, "a", 16).search(query);

    assertThat(withSlightBudget(script)).isEqualTo(Legality.ILLEGAL);
  }

  private static Script putAtOnce(Script script, String id, int count) {
    IntStream.range(0, count).forEach(n -> script.put(new MemoryRecord(id, "m" + n)));
    return script.together(count);
  }

  private static Legality withSlightBudget(Script script) {
    return Checker.decide(script.contract(), script.done(), Budget.slight()).legality();
  }

  @Test
  void manyOpenCallsThatDoTheSameAreDecided() {
    Script script = chat();
    for (int i = 0; i < 100; i++) {
      script.append("a").open().replaceIf("a", "b", true).open();
    }
    assertIllegal(script.contract(), script.history("a", "a").history("b", "b").done().calls());
  }

  @Test
  void manyReadsThatOverlapAreDecided() {
    Script script = chat().append("a").append("a");
    for (int i = 0; i < 30; i++) {
      script.history("a", "a").replaceIf("a", "b", false);
    }
    assertIllegal(script.contract(), script.together(60).history("a").done().calls());
  }

  @Test
  void manyRecordsThatOnlyALaterReadJoinsAreDecided() {
    Script script = records("atomic: [list]").putAll(many(70)).list();
    assertIllegal(script.contract(), script.done().calls());
  }

  @Test
  void manyOverlappingAppendsAreDecidedAlsoByTheGeneralSearch() {
    Object[] allButOne = IntStream.range(1, 12).mapToObj(n -> "m" + n).toArray();
    Script read = overlapping(12, n -> "m" + n).history(allButOne);
    Script unread = overlapping(12, n -> "m" + n).history();
    assertIllegal(read.contract(), Agreement.withoutArrays(read.done().calls()));
    assertIllegal(unread.contract(), Agreement.withoutArrays(unread.done().calls()));
  }

  @Test
  void callsThatOverlapOnManyPlacesAreDecidedOnePlaceAtATime() {
    MemoryRecord[] many = many(40);
    Script script = records("atomic: [list]").putAll(many).deleteAll().deleteAll().together(2);

    assertIllegal(script.contract(), script.list(many[0]).done().calls());
  }

  private static void assertIllegal(Contract contract, List<Call> calls) {
    assertThat(Checker.legality(contract, History.of(calls))).isEqualTo(Legality.ILLEGAL);
  }

  private static Script overlapping(int count, IntFunction<String> content) {
    Script script = chat();
    IntStream.range(0, count).mapToObj(content).forEach(script::append);
    return script.together(count);
  }

  private static MemoryRecord[] many(int count) {
    return IntStream.range(0, count)
        .mapToObj(n -> new MemoryRecord("r" + n, "m" + n))
        .toArray(MemoryRecord[]::new);
  }
}
