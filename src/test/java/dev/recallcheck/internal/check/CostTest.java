package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Script.chat;
import static dev.recallcheck.internal.check.Script.records;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.recallcheck.adapter.MemoryRecord;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The steps that the searches take, which are the same on every machine. More would mean that a
 * short cut is lost, and fewer that work goes uncounted and a budget no longer bounds the time.
 * Where a change is meant to move a figure, put the new one here.
 */
class CostTest {

  @Test
  void theTrackSearchKeepsItsCostOnRandomHistories() {
    assertSteps(onTrack(samples(false, 100)), 18_400);
    assertSteps(onTrack(samples(true, 100)), 40_000);
  }

  @Test
  void theGeneralSearchKeepsItsCostOnRandomHistories() {
    assertSteps(inGeneral(samples(true, 20)), 150_000);
  }

  @Test
  void openCallsThatDoTheSameAreTriedInOneOrder() {
    Script script = chat();
    for (int i = 0; i < 40; i++) {
      script.append("a").open().replaceIf("a", "b", true).open();
    }
    assertSteps(onTrack(List.of(illegal(script.history("a", "a").history("b", "b")))), 553);
  }

  @Test
  void aPointThatFailedIsNotTriedAgainWithMoreOpenCallsUsedUp() {
    Script script = chat("window: 2");
    for (int i = 0; i < 4; i++) {
      script.append("m" + i, "a").open().replace("a", "m" + i).open();
    }
    for (int i = 0; i < 4; i++) {
      script.last(1, "a").history("a", "m" + i);
    }
    assertSteps(onTrack(List.of(illegal(script.history()))), 33_900);
  }

  @Test
  void readsThatOverlapAreTakenInOneOrder() {
    Script script = chat().append("a").append("a");
    for (int i = 0; i < 15; i++) {
      script.history("a", "a").replaceIf("a", "b", false);
    }
    assertSteps(onTrack(List.of(illegal(script.together(30).history("a")))), 408);
  }

  @Test
  void theMessagesThatAWindowMovesAreCounted() {
    Script script = chat("window: 20");
    for (int i = 0; i < 5; i++) {
      Object[] batch = IntStream.range(i, i + 15).mapToObj(n -> "m" + n).toArray();
      script.append(batch).last(15, batch).pop(batch[14]);
    }
    assertSteps(onTrack(List.of(illegal(script.history()))), 358);
  }

  @Test
  void recordsThatOnlyALaterReadJoinsAreTakenInOneOrder() {
    MemoryRecord[] many =
        IntStream.range(0, 70)
            .mapToObj(n -> new MemoryRecord("r" + n, "m" + n))
            .toArray(MemoryRecord[]::new);
    assertSteps(inGeneral(List.of(illegal(records("atomic: [list]").putAll(many).list()))), 35_100);
  }

  private static Agreement.Sample illegal(Script script) {
    assertThat(Checker.legality(script.contract(), script.done())).isEqualTo(Legality.ILLEGAL);
    return new Agreement.Sample(script.contract(), script.done().calls(), false);
  }

  private static List<Agreement.Sample> samples(boolean untraceable, int count) {
    Random random = new Random(1);
    return Stream.generate(() -> Agreement.sample(random, untraceable)).limit(count).toList();
  }

  private static long onTrack(List<Agreement.Sample> samples) {
    Budget budget = Budget.slight();
    samples.forEach(sample -> Agreement.searched(sample.contract(), sample.calls(), budget));
    return budget.spent();
  }

  private static long inGeneral(List<Agreement.Sample> samples) {
    Budget budget = Budget.slight();
    samples.forEach(sample -> Agreement.general(sample.contract(), sample.calls(), budget));
    return budget.spent();
  }

  private static void assertSteps(long steps, long usual) {
    assertThat(steps).isCloseTo(usual, withinPercentage(5));
  }
}
