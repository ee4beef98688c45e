package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.ALICE;
import static dev.recallcheck.internal.shrink.Cases.TOOL_CALL;
import static dev.recallcheck.internal.shrink.Cases.TOOL_RESULT;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.invoke;
import static dev.recallcheck.internal.shrink.Cases.message;
import static dev.recallcheck.internal.shrink.Cases.numbered;
import static dev.recallcheck.internal.shrink.Cases.outlines;
import static dev.recallcheck.internal.shrink.Cases.putAll;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How a write comes to carry fewer messages or records. */
class ItemsTest {
  private static Invoke replaceIf(Message... messages) {
    return invoke(1, Operations.replace(ALICE, List.of(message(7)), List.of(messages)));
  }

  @Test
  void everyWriteIsCutToItsFirstItemAndThenOnlyLosesItsCopies() {
    Invoke three = append(1, message(1), message(2), message(3));

    assertThat(Items.single(scenario(three.withCount(9), history(2))))
        .containsExactly(scenario(append(1), history(2)), scenario(three, history(2)));
  }

  @Test
  void aCountIsCutByAllThenByEverLess() {
    assertThat(outlines(Items.counts(scenario(append(1).withCount(9), append(2)))))
        .containsExactly("1 2", "1x5 2", "1x7 2", "1x8 2");
  }

  @Test
  void eachItemGoesAloneAndTheOperationStaysWhatItWas() {
    assertThat(Items.oneLess(scenario(putAll(1, numbered(1), numbered(2)))))
        .containsExactly(scenario(putAll(1, numbered(2))), scenario(putAll(1, numbered(1))));
    assertThat(Items.oneLess(scenario(replaceIf(message(1), message(2)))))
        .containsExactly(scenario(replaceIf(message(2))), scenario(replaceIf(message(1))));
    assertThat(Items.oneLess(scenario(putAll(1, numbered(1)), append(2)))).isEmpty();
  }

  @Test
  void aBulkWriteFirstMakesUpForALostItemWithACopy() {
    assertThat(outlines(Items.oneLess(scenario(append(1, message(1), message(2)).withCount(4)))))
        .containsExactly("1x5", "1x4", "1x5", "1x4");
  }

  @Test
  void aToolResultGoesWithItsCall() {
    assertThat(Items.oneLess(scenario(append(1, TOOL_CALL, TOOL_RESULT, message(1)))))
        .containsExactly(
            scenario(append(1)),
            scenario(append(1, TOOL_CALL, message(1))),
            scenario(append(1, TOOL_CALL, TOOL_RESULT)));
    assertThat(Items.oneLess(scenario(append(1, TOOL_CALL, TOOL_RESULT))))
        .containsExactly(scenario(append(1, TOOL_CALL)));
  }

  @Test
  void aBulkWriteNeverComesToRepeatAToolCall() {
    assertThat(Items.oneLess(scenario(append(1, TOOL_CALL, message(1)).withCount(3))))
        .containsExactly(scenario(append(1).withCount(4)), scenario(append(1).withCount(3)));
  }
}
