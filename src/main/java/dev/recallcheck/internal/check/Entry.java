package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Effects that happen together at one instant between two points of a history.
 *
 * @param call null for an outage that may lose writes
 * @param since the clock at its start
 * @param after the entries that must come first, although their times may overlap
 */
record Entry(
    @Nullable Call call,
    List<Effect> effects,
    Role role,
    long start,
    long end,
    long since,
    List<Entry> after) {

  enum Role {
    /** It happened. */
    CERTAIN,
    /** It happened or it did not. */
    OPTIONAL,
    /** It must be possible, and leaves no trace. */
    OBSERVES,
    /** Its places may fall back to earlier states. */
    LOSES
  }

  List<Place> places() {
    return effects.size() == 1
        ? effects.get(0).places()
        : effects.stream().flatMap(effect -> effect.places().stream()).toList();
  }
}
