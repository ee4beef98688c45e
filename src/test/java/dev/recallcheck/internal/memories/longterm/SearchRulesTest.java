package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.model.Calls.hits;
import static dev.recallcheck.internal.model.Calls.longTerm;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Condition.Comparison;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Why a search result is wrong, and which records it had to include. */
class SearchRulesTest {
  /** Best first for the query "m1". */
  private static final MemoryRecord BEST = new MemoryRecord("best", "m1");

  private static final MemoryRecord NEAR = new MemoryRecord("near", "m1 m2");
  private static final MemoryRecord FAR = new MemoryRecord("far", "m3");
  private static final Query TOP_TWO = new Query("m1", 2);

  private static SearchRules ranking(Query query, MemoryRecord... results) {
    return new SearchRules(longTerm(), query, hits(results).hits(), new HashMap<>());
  }

  private static SearchRules underUnknownEmbedder(Query query, Hit... results) {
    return new SearchRules(longTerm(), query, List.of(results), null);
  }

  private static Query atLeast(double score) {
    return new Query("m1", 2, List.of(), score);
  }

  private static StoredRecord stored(MemoryRecord record) {
    return new StoredRecord(record.text(), record.metadata(), List.of());
  }

  @Test
  void eachFlawOfAResultHasItsReason() {
    Query filtered = new Query("m1", 2, List.of(new Condition("a", Comparison.EQ, 1L)), null);
    List<Hit> misscored = List.of(new Hit(BEST, 0.9));

    assertThat(ranking(TOP_TWO, BEST, NEAR).objection()).isNull();
    assertThat(ranking(TOP_TWO, BEST, NEAR, FAR).objection()).isEqualTo("at most 2 results");
    assertThat(ranking(filtered, BEST).objection())
        .isEqualTo("no best, which does not match the filter");
    assertThat(ranking(atLeast(1.5), BEST).objection())
        .isEqualTo("no best, whose score 1.000 is below 1.500");
    assertThat(ranking(TOP_TWO, NEAR, BEST).objection())
        .matches("best \\(score 1.000\\) before the result that scores 0\\.\\d{3}");
    assertThat(new SearchRules(longTerm(), TOP_TWO, misscored, new HashMap<>()).objection())
        .isEqualTo("best with the score 1.000, not 0.900");
  }

  @Test
  void aRecordWithinRoundingOfTheThresholdMayBeInOrOut() {
    for (double threshold : List.of(0.99995, 1.00005)) {
      assertThat(ranking(atLeast(threshold), BEST).objection()).isNull();
      assertThat(ranking(atLeast(threshold)).demands(stored(BEST))).isFalse();
    }
    assertThat(ranking(atLeast(0.999)).demands(stored(BEST))).isTrue();
  }

  @Test
  void aFullResultDemandsOnlyWhatBeatsItsWorst() {
    assertThat(
            Stream.of(BEST, NEAR, FAR)
                .map(each -> ranking(new Query("m1", 1), NEAR).demands(stored(each))))
        .containsExactly(true, false, false);
    assertThat(ranking(TOP_TWO, NEAR).demands(stored(FAR))).isTrue();
  }

  @Test
  void aTextIsOutrankedByTheResultsThatAreBetterOrTie() {
    assertThat(
            Stream.of(BEST, NEAR, FAR).map(each -> ranking(TOP_TWO, BEST, FAR).rank(each.text())))
        .containsExactly(1, 1, 2);
  }

  @Test
  void underAnUnknownEmbedderOnlyAShortResultWithoutAThresholdDemandsAnything() {
    Hit[] anyOrder = {new Hit(FAR, 7.0), new Hit(BEST, 9.0)};

    assertThat(underUnknownEmbedder(atLeast(8), anyOrder).objection()).isNull();
    assertThat(underUnknownEmbedder(TOP_TWO, anyOrder).demandsAny()).isFalse();
    assertThat(underUnknownEmbedder(atLeast(0.5)).demandsAny()).isFalse();
    assertThat(underUnknownEmbedder(TOP_TWO).demandsAny()).isTrue();
    assertThat(underUnknownEmbedder(TOP_TWO).demands(stored(FAR))).isTrue();
  }
}
