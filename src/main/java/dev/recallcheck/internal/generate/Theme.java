package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.scenario.Fault;
import java.util.List;

/**
 * What a scenario dwells on. Most bugs need several things to meet, such as a pattern in an id, a
 * neighbour with data, and a clear. Drawn independently they meet too seldom for a budget of
 * seconds.
 */
public enum Theme {
  /** Any operations from a random subset, with any faults and clock moves. */
  SWARM,
  /** Related ids, all with data, of which one at a time is changed. */
  NEIGHBOURS,
  /** Rich values, written over each other, and read again after a disruption. */
  REWRITES,
  /** A bulk write up to the window or past a page size, then single steps across the edge. */
  EDGES,
  /** A few writes, and many reads with varied arguments. */
  QUERIES,
  /** Calls between clock moves. */
  AGEING,
  /** A fault on nearly every call. */
  STRIKES,
  /** Short gated races, one after the other, each with a read after it. */
  DUELS,
  /** One short race, under every schedule with few preemptions. */
  EXPLORED,
  /** Longer gated races among other steps. */
  MIXED,
  /** Free-running threads. */
  FREE;

  static final List<Theme> ROUND =
      List.of(
          REWRITES,
          NEIGHBOURS,
          DUELS,
          AGEING,
          QUERIES,
          STRIKES,
          EDGES,
          SWARM,
          NEIGHBOURS,
          EXPLORED,
          REWRITES,
          DUELS,
          SWARM,
          EDGES,
          MIXED,
          NEIGHBOURS,
          STRIKES,
          QUERIES,
          AGEING,
          DUELS,
          FREE,
          REWRITES,
          SWARM,
          MIXED);

  /** Themes take turns, so that a short search misses none. One that cannot happen gives way. */
  static Theme of(int index, ScenarioTerms terms) {
    Theme theme = ROUND.get(index % ROUND.size());
    if (theme == AGEING && terms.clock() != ScenarioTerms.ClockMoves.FREE) {
      boolean lastTurn = index % ROUND.size() == ROUND.lastIndexOf(AGEING);
      return terms.clock() == ScenarioTerms.ClockMoves.WAITED && lastTurn ? AGEING : QUERIES;
    }
    boolean canStrike = terms.faults().stream().anyMatch(Fault::hitsRequest);
    return theme == STRIKES && !canStrike ? SWARM : theme;
  }

  boolean races() {
    return this == DUELS || this == EXPLORED || this == MIXED || this == FREE;
  }
}
