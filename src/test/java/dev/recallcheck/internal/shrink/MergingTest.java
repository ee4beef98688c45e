package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.BOB;
import static dev.recallcheck.internal.shrink.Cases.TOOL_CALL;
import static dev.recallcheck.internal.shrink.Cases.TOOL_RESULT;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.as;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.message;
import static dev.recallcheck.internal.shrink.Cases.outlines;
import static dev.recallcheck.internal.shrink.Cases.put;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.scenario.Scenario;
import org.junit.jupiter.api.Test;

/** How two writes become one. */
class MergingTest {
  @Test
  void anAppendTakesTheNextOneAsCopiesOrAsItsMessages() {
    Scenario start =
        scenario(append(1), history(2), append(3, message(3), message(4)).withCount(5));

    assertThat(Merging.writes(start))
        .containsExactly(
            scenario(append(1).withCount(7), history(2)),
            scenario(append(1, message(1), message(3), message(4)).withCount(5), history(2)));
  }

  @Test
  void aWriteMergesOnlyWithTheNextOneOfItsUser() {
    Scenario start = scenario(put(1), as(BOB, put(2)), update(3, "m3", null), put(4), put(5));

    assertThat(outlines(Merging.writes(start))).containsExactly("1x2 2 3 5", "1 2 3 4x2");
  }

  @Test
  void aBulkWriteOnlyGrows() {
    assertThat(Merging.writes(scenario(append(1).withCount(3), append(2))))
        .containsExactly(scenario(append(1).withCount(4)));
  }

  @Test
  void aToolCallIsNeverCopied() {
    assertThat(Merging.writes(scenario(append(1, TOOL_CALL), append(2, TOOL_RESULT))))
        .containsExactly(scenario(append(1, TOOL_CALL, TOOL_RESULT)));
  }
}
