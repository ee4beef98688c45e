package dev.recallcheck.internal.run;

import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/** What this set-up cannot put to the test, as far as the runs of a check have shown. */
public final class Untestable {
  /** A thing that may prove impossible to test. */
  public enum Topic {
    /** Time cannot be moved for the layer, so its deadlines cannot be reached. */
    EXPIRY,
    /** A lease that a fault left behind can be neither skipped nor waited out. */
    LEASES
  }

  private final Map<Topic, String> reasons = new ConcurrentSkipListMap<>();

  /** Notes why, as a clause for the summary. The first reason stays. */
  public void note(Topic topic, String reason) {
    reasons.putIfAbsent(topic, reason);
  }

  public Map<Topic, String> reasons() {
    return new ConcurrentSkipListMap<>(reasons);
  }
}
