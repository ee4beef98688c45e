package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.REOPEN;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.gated;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which clients a simpler case has. */
class ClientChoicesTest {
  private static final Step ROLLING = new Step.Disrupt(Fault.UPGRADE_LAYER, 4);
  private static final Step RACE = gated(List.of(), append(3).withClient(4), append(4));

  private static List<Integer> clients(Scenario scenario) {
    return scenario.invokes().stream().map(Invoke::client).toList();
  }

  @Test
  void plainCallsGoToTheFirstClientAtOnceAndAloneAndGapsClose() {
    Scenario start =
        scenario(append(1).withClient(4), REOPEN, append(2).withClient(2), RACE, history(5));

    assertThat(ClientChoices.lower(start).map(ClientChoicesTest::clients))
        .containsExactly(
            List.of(0, 0, 4, 0, 0),
            List.of(2, 1, 2, 0, 0),
            List.of(0, 2, 4, 0, 0),
            List.of(4, 0, 4, 0, 0));
  }

  @Test
  void clientsAreNumberedInTheOrderOfTheirFirstCalls() {
    assertThat(clients(ClientChoices.inOrderOfUse(scenario(RACE, history(5)))))
        .containsExactly(0, 1, 1);
  }

  @Test
  void aClientThatAnUpgradeNamesKeepsItsNumber() {
    Scenario start = scenario(ROLLING, RACE);

    assertThat(ClientChoices.lower(start)).containsOnly(start);
    assertThat(ClientChoices.inOrderOfUse(start)).isEqualTo(start);
  }
}
