package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Content;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Effect;
import dev.recallcheck.internal.model.Model;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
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
    History prefix = history.until(moment.order());
    Model model = Model.of(contract, prefix.calls(), prefix.recorded());
    Timeline timeline =
        new Timeline(contract, prefix, new Horizons(contract, history), model, Leniency.NONE);
    long next = moment.order() + 1;
    Map<Place, Set<Content>> possible = new LinkedHashMap<>();
    for (List<Entry> partition : timeline.partitions()) {
      List<Effect> looks = Timeline.untouched(partition);
      Entry look =
          new Entry(null, looks, Entry.Role.OBSERVES, next, next, moment.clock(), List.of());
      List<Entry> entries = new ArrayList<>(partition);
      entries.add(look);
      possible.putAll(new Linearizer(entries, timeline.lifetime()).possibleAt(look, moment));
    }
    return possible;
  }
}
