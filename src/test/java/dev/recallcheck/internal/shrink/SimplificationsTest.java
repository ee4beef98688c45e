package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.REOPEN;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.hours;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.tagged;
import static dev.recallcheck.internal.shrink.Cases.whole;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The passes as a whole. */
class SimplificationsTest {
  private static Simplifications offering(Feature... features) {
    return new Simplifications(
        Contracts.defaults(Operations.CONVERSATION),
        new Profile(new LinkedHashSet<>(Memories.operations()), Set.of(features)));
  }

  private static Stream<Scenario> candidates(Simplifications simplifications, Step... steps) {
    return simplifications.passes().stream().flatMap(pass -> pass.candidates(scenario(steps)));
  }

  @Test
  void aValueChangesItsTypeOnlyToOneThatTheLayerTakes() {
    Invoke flag = tagged(1, Map.of("a", true));
    Scenario text = scenario(tagged(1, Map.of("a", "a")));
    Scenario number = scenario(tagged(1, Map.of("a", 1L)));

    assertThat(candidates(offering(Feature.STRING_METADATA, Feature.INTEGER_METADATA), flag))
        .contains(text)
        .doesNotContain(number);
    assertThat(candidates(offering(Feature.INTEGER_METADATA), flag))
        .contains(number)
        .doesNotContain(text);
    assertThat(candidates(offering(), flag)).doesNotContain(text, number);
  }

  @Test
  void withoutCluesAllEventsGoFirst() {
    assertThat(candidates(offering(), append(1), REOPEN, hours(1))).startsWith(scenario(append(1)));
  }

  @Test
  void aNeighbourIsOneChangeAwayAndInventsNoWrite() {
    Invoke pop = whole(2, ConversationOperation.POP);

    assertThat(offering().neighbours(scenario(append(1), REOPEN, pop)))
        .containsExactly(
            scenario(REOPEN, pop),
            scenario(append(1), pop),
            scenario(append(1), REOPEN),
            scenario(append(1), REOPEN, history(2)),
            scenario(append(1), REOPEN, whole(2, ConversationOperation.CLEAR)));
  }
}
