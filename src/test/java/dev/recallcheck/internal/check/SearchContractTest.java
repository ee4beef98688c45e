package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Script.records;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Condition.Comparison;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.WordEmbedder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a search must return, and in which order. */
class SearchContractTest {
  private static final MemoryRecord BEST = new MemoryRecord("a", "m1");
  private static final MemoryRecord NEAR = new MemoryRecord("b", "m1 m2");
  private static final MemoryRecord FAR = new MemoryRecord("c", "m3");
  private static final Query TOP_TWO = new Query("m1", 2);

  /** Twenty records, in the order in which a search for "m1" ranks them. */
  private static final MemoryRecord[] RANKED =
      IntStream.rangeClosed(1, 20)
          .mapToObj(n -> new MemoryRecord("r" + n, "m" + n))
          .sorted(Comparator.comparingDouble(record -> -cosine(record)))
          .toArray(MemoryRecord[]::new);

  @Test
  void aSearchReturnsTheBestRecordsBestFirst() {
    three().search(TOP_TWO, BEST, NEAR).assertLegal();
    three().search(TOP_TWO, NEAR, BEST).assertIllegal();
    three().search(TOP_TWO, BEST, FAR).assertIllegal();
    three().search(TOP_TWO, BEST).assertIllegal();
    three().search(TOP_TWO, BEST, NEAR, FAR).assertIllegal();
  }

  @Test
  void recordsThatTieComeInAnyOrder() {
    MemoryRecord twin = BEST.withId("t");
    records()
        .putAll(BEST, twin)
        .search(TOP_TWO, BEST, twin)
        .search(TOP_TWO, twin, BEST)
        .search(new Query("m1", 1), twin)
        .assertLegal();
  }

  @Test
  void aScoreIsThatOfTheContractsMetricToThreePlaces() {
    double cosine = cosine(NEAR);
    double l2 = 1 / (1 + (2 - 2 * cosine));
    scored("cosine", cosine + 0.0005).assertLegal();
    scored("dot", cosine).assertLegal();
    scored("l2", l2).assertLegal();
    scored("l2", cosine).assertIllegal();
    scored("cosine", 1 - cosine).assertIllegal();
    scored("cosine", Double.NaN).assertIllegal();
  }

  @Test
  void aThresholdCutsResultsUnlessTheQueryNamesItsOwn() {
    three("threshold: 0.99").search(TOP_TWO, BEST).assertLegal();
    three("threshold: 0.99").search(TOP_TWO, BEST, NEAR).assertIllegal();
    three("threshold: 0.99").search(TOP_TWO).assertIllegal();
    three("threshold: 0.99").search(new Query("m1", 2, List.of(), 0.0), BEST, NEAR).assertLegal();
  }

  @Test
  void aFilterSelectsBeforeTheBestAreTaken() {
    MemoryRecord low = BEST.withMetadata(Map.of("n", 1));
    MemoryRecord high = FAR.withMetadata(Map.of("n", 2.5));
    records().putAll(low, NEAR, high).search(where(Comparison.GT, 1L), high).assertLegal();
    records().putAll(low, NEAR, high).search(where(Comparison.EQ, 1.0), low).assertLegal();
    records().putAll(low, NEAR, high).search(where(Comparison.GT, 1L)).assertIllegal();
    records().putAll(low, NEAR, high).search(where(Comparison.GT, 1L), low).assertIllegal();
  }

  @Test
  void aRecordWithoutTheKeyMayOrMayNotDifferFromAValue() {
    records()
        .put(BEST)
        .search(where(Comparison.NE, 1L), BEST)
        .search(where(Comparison.NE, 1L))
        .assertLegal();
    records().put(BEST).search(where(Comparison.EQ, 1L), BEST).assertIllegal();
  }

  @Test
  void aFilterDemandsNoTieThatRoundingMayHaveMade() {
    MemoryRecord tenth = BEST.withMetadata(Map.of("n", 0.1));
    MemoryRecord half = BEST.withMetadata(Map.of("n", 0.5));
    records("numbers: float").put(tenth).search(where(Comparison.LTE, 0.1)).assertLegal();
    records("numbers: float").put(half).search(where(Comparison.LTE, 0.5)).assertIllegal();
    records().put(tenth).search(where(Comparison.LTE, 0.1)).assertIllegal();
  }

  @Test
  void aboveExactUpToASearchIsHeldOnlyToTheRecall() {
    Query topTen = new Query("m1", 10);
    MemoryRecord[] missingOne = Arrays.copyOfRange(RANKED, 1, 11);
    MemoryRecord[] missingTwo = Arrays.copyOfRange(RANKED, 2, 12);
    records("exactUpTo: 20").putAll(RANKED).search(topTen, missingOne).assertIllegal();
    records("exactUpTo: 19").putAll(RANKED).search(topTen, missingOne).assertLegal();
    records("exactUpTo: 19").putAll(RANKED).search(topTen, missingTwo).assertIllegal();
    records("exactUpTo: 19", "recall: 0.8").putAll(RANKED).search(topTen, missingTwo).assertLegal();
  }

  @Test
  void onlyTheBestRecordsCountAsMissedHoweverTheyWereWritten() {
    MemoryRecord[] worstFirst =
        IntStream.range(0, 20).mapToObj(n -> RANKED[19 - n]).toArray(MemoryRecord[]::new);
    String summary = "search missed 2 of the best records, such as " + RANKED[0].id();
    records("exactUpTo: 1")
        .putAll(worstFirst)
        .search(new Query("m1", 3), RANKED[1], RANKED[18], RANKED[19])
        .assertNamed(Anomaly.WRONG_SEARCH, summary);
  }

  @Test
  void aSearchThatReturnsFewerThanItCouldIsHeldToTheRecallOfAllThatThereAre() {
    three("exactUpTo: 1", "recall: 0.7").search(new Query("m1", 10), BEST, NEAR).assertLegal();
    three("exactUpTo: 1", "recall: 0.7").search(new Query("m1", 10), BEST).assertIllegal();
  }

  @Test
  void recordsThatAreWrittenLaterDoNotMakeASearchApproximate() {
    assertThat(three("exactUpTo: 3").search(new Query("m1", 1), NEAR).putAll(RANKED).verdict())
        .isInstanceOf(Verdict.Violation.class);
  }

  private static Script three(String... contract) {
    return records(contract).putAll(BEST, NEAR, FAR);
  }

  private static Script scored(String metric, double score) {
    return records("metric: " + metric)
        .put(NEAR)
        .call(
            who -> Operations.search(who, TOP_TWO), new Answer.Hits(List.of(new Hit(NEAR, score))));
  }

  private static Query where(Comparison comparison, Object value) {
    return new Query("m1", 1, List.of(new Condition("n", comparison, value)), null);
  }

  private static double cosine(MemoryRecord record) {
    float[] a = WordEmbedder.FIRST.embed("m1");
    float[] b = WordEmbedder.FIRST.embed(record.text());
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }
}
