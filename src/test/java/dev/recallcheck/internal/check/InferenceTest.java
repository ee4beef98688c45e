package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.model.Kind.APPEND;
import static dev.recallcheck.internal.model.Kind.CLEAR;
import static dev.recallcheck.internal.model.Kind.HISTORY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.report.Contracts;
import dev.recallcheck.internal.scenario.History;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The fast ways to a verdict, against the general one. */
class InferenceTest {
  private static final int EACH = 1500;

  @Test
  void inferenceDecidesEveryTraceableHistoryAsTheSearchesDo() {
    Agreement agreement = new Agreement(1, EACH, false);
    assertThat(agreement.disagreements).isEmpty();
    assertThat(agreement.inferredLegal + agreement.inferredIllegal).isEqualTo(EACH);
    assertThat(agreement.inferredLegal).isBetween(EACH * 3 / 10, EACH * 7 / 10);
    assertThat(agreement.undecided).isLessThan(EACH / 100);
  }

  @Test
  void theSearchesAgreeOnPopsReplaceIfsAndRepeatedContents() {
    Agreement agreement = new Agreement(2, EACH, true);
    assertThat(agreement.disagreements).isEmpty();
    assertThat(agreement.legal).isBetween(EACH * 3 / 10, EACH * 7 / 10);
    assertThat(agreement.undecided).isLessThan(EACH / 100);
  }

  @Test
  void fiftyBusyClientsWithClearsAndTimeOutsAreDecided() {
    Simulation store = new Simulation(new Random(3));
    store.clients = 50;
    store.window = 10;
    store.unknown = 0.05;
    store.kinds = List.of(APPEND, APPEND, APPEND, HISTORY, HISTORY, CLEAR);
    assertLegal("window: 10", store.run("s1", 5000));
  }

  @Test
  void twentyBusyClientsWhoRepeatSomeContentsAreDecided() {
    Simulation store = new Simulation(new Random(4));
    store.repeated = 0.05;
    assertLegal("", store.run("s1", 1000));
  }

  private static void assertLegal(String line, List<Call> calls) {
    Contract contract = Contracts.parse("memory: conversation\n" + line, "test");
    assertThat(Checker.legality(contract, History.of(calls))).isEqualTo(Legality.LEGAL);
  }
}
