package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Step;
import java.util.List;
import java.util.Set;

/**
 * All that scenarios depend on besides their seed.
 *
 * @param faults the faults to draw from
 * @param clock whether the clock can be moved, and at what cost
 * @param gated whether there is a gate before a server; without one, most races run freely
 * @param watched whether any request passes a gate, as one to a model does also without a server
 * @param processEach whether each client takes a process, so that few can be afforded
 * @param stoppable those of several servers that can be restarted; none if there is one server
 */
public record ScenarioTerms(
    Contract contract,
    Profile profile,
    Set<Fault> faults,
    ClockMoves clock,
    boolean gated,
    boolean watched,
    boolean processEach,
    List<String> stoppable) {

  /** The steps that inject a fault between calls: one for each server that it can stop. */
  public List<Step.Disrupt> disruptions(Fault fault) {
    return fault.stopsServer() && !stoppable.isEmpty()
        ? stoppable.stream().map(server -> new Step.Disrupt(fault, null, server)).toList()
        : List.of(new Step.Disrupt(fault, null));
  }

  /** What a move of the clock costs. */
  public enum ClockMoves {
    FREE,
    WAITED,
    IMPOSSIBLE
  }

  /** Whether an upgrade of the layer may reach one client before the others. */
  public boolean rollsUpgrades() {
    return faults.contains(Fault.UPGRADE_LAYER)
        && contract.upgrades().contains(Contract.Upgrade.ROLLING);
  }
}
