package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Script.chat;
import static dev.recallcheck.internal.check.Script.records;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.model.Call;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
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
  @Tag("large")
  void anAtomicReadThatMayRefreshEachOfManyRecordsIsNeverAFalseAlarm() {
    MemoryRecord[] many = many(40);
    Script script = records("atomic: [list]", "ttl: 1h", "refreshOn: [read]").putAll(many);
    assertThat(script.advance("40m").list(many).advance("40m").list().verdict())
        .isNotInstanceOf(Verdict.Violation.class);
  }

  @Test
  void eachSearchHasItsOwnAllowanceBeforeItDrawsOnTheSharedReserve() {
    Budget budget = Budget.slight();
    budget.begin(3);
    assertThat(budget.spend(3000 + 1_500_000)).isTrue();
    budget.begin(2);
    assertThat(budget.spend(2000 + 500_000)).isTrue();
    assertThat(budget.spend(1)).isFalse();
    budget.begin(1);
    assertThat(budget.spend(1000)).isTrue();
    assertThat(budget.spent()).isEqualTo(2_006_001);
  }

  @Test
  void onceTheReserveIsSpentAnEasyHistoryIsStillDecidedAndAHardOneIsNot() {
    Script easy = overlapping(2, n -> "m0").history("m0");
    Script hard =
        overlapping(24, n -> "m" + n / 2)
            .history(IntStream.range(0, 12).mapToObj(n -> "m" + n).toArray());
    Budget budget = Budget.slight();
    budget.spend(Integer.MAX_VALUE);
    Map.of(easy, Legality.ILLEGAL, hard, Legality.UNDECIDED)
        .forEach(
            (script, legality) -> {
              List<Call> calls = script.done().calls();
              assertThat(Agreement.searched(script.contract(), calls, budget)).isEqualTo(legality);
              assertThat(Agreement.general(script.contract(), calls, budget)).isEqualTo(legality);
            });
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
