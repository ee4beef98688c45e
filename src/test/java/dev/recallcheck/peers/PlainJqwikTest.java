package dev.recallcheck.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Violations;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.shrink.Failure;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The peer must really shrink, and be charged only for the runs that it makes to do so. */
class PlainJqwikTest {
  private static final ScenarioTerms TERMS =
      new ScenarioTerms(
          Contracts.defaults(Operations.CONVERSATION),
          new Profile(
              Set.of(
                  ConversationOperation.APPEND,
                  ConversationOperation.HISTORY,
                  ConversationOperation.CLEAR),
              Set.of()),
          Set.of(),
          ScenarioTerms.ClockMoves.IMPOSSIBLE,
          true,
          true,
          false,
          List.of());

  private int runs;

  private Optional<Failure> failsOnClear(Scenario scenario) {
    runs++;
    return scenario.operations().stream()
        .filter(operation -> operation.type() == ConversationOperation.CLEAR)
        .findFirst()
        .map(any -> new Failure(scenario, Violations.of(Anomaly.ERROR, "", null)));
  }

  @Test
  void itShrinksAChainToTheOneActionThatFails() {
    PlainJqwik.Result result =
        new PlainJqwik(TERMS, this::failsOnClear, 999).check(1, 1).orElseThrow();

    assertThat(result.shrunk().scenario().operations())
        .map(Operation::type)
        .containsExactly(ConversationOperation.CLEAR);
    assertThat(result.runs()).isEqualTo(runs - 1);
    assertThat(result.capped()).isFalse();
  }

  @Test
  void itSaysWhenItWasStopped() {
    PlainJqwik.Result result =
        new PlainJqwik(TERMS, this::failsOnClear, 2).check(1, 1).orElseThrow();

    assertThat(result.runs()).isEqualTo(2);
    assertThat(result.capped()).isTrue();
  }
}
