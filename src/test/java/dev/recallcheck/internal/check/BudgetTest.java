package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Script.chat;
import static dev.recallcheck.internal.check.Script.records;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.MemoryRecord;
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
  @Tag("large")
  void anAtomicReadThatMayRefreshEachOfManyRecordsIsNeverAFalseAlarm() {
    MemoryRecord[] many = many(40);
    Script script = records("atomic: [list]", "ttl: 1h", "refreshOn: [read]").putAll(many);
    assertThat(script.advance("40m").list(many).advance("40m").list().verdict())
        .isNotInstanceOf(Verdict.Violation.class);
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
