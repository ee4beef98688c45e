package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Profile;
import java.util.Set;

/**
 * All that scenarios depend on besides their seed.
 *
 * @param faults the faults to draw from
 * @param clock whether the clock can be moved, and at what cost
 * @param gated whether there is a gate; without one, every race runs freely
 * @param processEach whether each client takes a process, so that few can be afforded
 */
public record ScenarioTerms(
    Contract contract,
    Profile profile,
    Set<Fault> faults,
    ClockMoves clock,
    boolean gated,
    boolean processEach) {

  /** What a move of the clock costs. */
  public enum ClockMoves {
    FREE,
    WAITED,
    IMPOSSIBLE
  }
}
