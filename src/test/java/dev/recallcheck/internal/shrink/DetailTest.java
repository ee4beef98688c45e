package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.as;
import static dev.recallcheck.internal.shrink.Cases.numbered;
import static dev.recallcheck.internal.shrink.Cases.put;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.search;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which values stay longest when all become plain at once. */
class DetailTest {
  private static final Map<String, Object> TAG = Map.of("a", 1L);
  private static final Query NARROW = new Query("m1 tea", 5, List.of(), 0.5);
  private static final Scenario RICH =
      scenario(
          as(new Caller("U", "s2", null), put(5, new MemoryRecord("r1", "m5 x", TAG)))
              .withClient(1),
          as(new Caller("U", "s3", null), search(6, NARROW)));

  private static Scenario plain(Map<String, Object> metadata, Query query) {
    return scenario(put(5, numbered(1).withMetadata(metadata)), search(6, query));
  }

  private static Stream<Scenario> ladder(Anomaly anomaly) {
    return Detail.plain(RICH, anomaly).distinct();
  }

  @Test
  void theFirstCandidateHasEveryValuePlain() {
    assertThat(ladder(Anomaly.LEAK).findFirst()).contains(plain(Map.of(), new Query("m2", 1)));
  }

  @Test
  void theSecondKeepsWhatTheAnomalyMostLikelyNeeds() {
    assertThat(ladder(Anomaly.CORRUPTION).toList().get(1))
        .isEqualTo(plain(TAG, new Query("m2", 1)));
    assertThat(ladder(Anomaly.WRONG_SEARCH).toList().get(1))
        .isEqualTo(plain(Map.of(), new Query("m2 tea", 5, List.of(), 0.5)));
    assertThat(ladder(Anomaly.LEAK).toList().get(1).operations())
        .allMatch(operation -> operation.caller().user().equals("U"));
  }

  @Test
  void eachSortIsAlsoTriedAlone() {
    assertThat(ladder(Anomaly.INCONSISTENT))
        .contains(Payload.withoutMetadata(RICH), Names.oneSpan(RICH), ClientChoices.first(RICH));
  }
}
