package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Content;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.scenario.History;
import java.util.Map;
import java.util.Set;

/** What the memory may hold at one point of a history, going by what had happened until then. */
public final class Snapshot {
  private Snapshot() {}

  /**
   * The contents that each place named so far may have just after a moment. After many overlapping
   * writes some may be missing, and after a wrong answer all are.
   */
  public static Map<Place, Set<Content>> after(Moment moment, Contract contract, History history) {
    return new HistoryCheck(contract, history)
        .unpruned(history.until(moment.order()))
        .statesAfter(moment);
  }
}
