package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Simplifications of which client makes a call. */
final class ClientChoices {
  private ClientChoices() {}

  /** The first client for all calls; numbers without gaps; then the first for each call alone. */
  static Stream<Scenario> lower(Scenario scenario) {
    List<Integer> used = List.copyOf(scenario.clients());
    boolean rolling =
        scenario.steps().stream().anyMatch(s -> s instanceof Step.Disrupt d && d.client() != null);
    List<Scenario> simpler = new ArrayList<>(List.of(first(scenario)));
    if (!rolling) {
      simpler.add(numbered(scenario, used));
    }
    for (Step step : scenario.steps()) {
      if (step instanceof Invoke invoke && invoke.client() > 0) {
        simpler.add(scenario.replacing(invoke.withClient(0)));
      }
    }
    return simpler.stream();
  }

  /** The same scenario with every call outside a race made by the first client. */
  static Scenario first(Scenario scenario) {
    return outsideRaces(scenario, 0);
  }

  /** No client but those that race. */
  static Stream<Scenario> onlyRacing(Scenario scenario) {
    return scenario.races().stream()
        .map(race -> inOrderOfUse(outsideRaces(scenario, race.invokes().get(0).client())));
  }

  private static Scenario outsideRaces(Scenario scenario, int client) {
    return new Scenario(
        scenario.steps().stream()
            .map(step -> step instanceof Invoke invoke ? invoke.withClient(client) : step)
            .toList());
  }

  /** An upgrade may name a client, who then has to keep that number. */
  static Scenario inOrderOfUse(Scenario scenario) {
    return scenario.faults().contains(Fault.UPGRADE_LAYER)
        ? scenario
        : numbered(scenario, scenario.invokes().stream().map(Invoke::client).distinct().toList());
  }

  private static Scenario numbered(Scenario scenario, List<Integer> order) {
    return scenario.map(invoke -> invoke.withClient(order.indexOf(invoke.client())));
  }
}
