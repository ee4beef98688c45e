package dev.recallcheck.internal.triage;

import dev.recallcheck.internal.check.Anomaly;
import java.util.List;

/** The other values of a memory's own contract keys that might allow a finding. */
public interface Alternatives {
  /**
   * The other values of one key, the mildest first, as a user would write them in a contract.
   *
   * @param cost what the user gives up by any of them
   * @param changesRun whether a scenario runs differently under them, so that an old history says
   *     nothing
   */
  record OtherValues(String name, List<String> values, String cost, boolean changesRun) {
    public static OtherValues of(String name, String cost, String... values) {
      return new OtherValues(name, List.of(values), cost, false);
    }
  }

  /** What the user gives up by a lower {@link Memory#limit}. */
  String costOfLimit();

  /** The keys that bear on a wrong answer to a read, in a scenario without a race or a fault. */
  default List<OtherValues> forRead(Anomaly anomaly) {
    return List.of();
  }

  /** The keys that bear on how a search ranks and cuts off its hits. */
  default List<OtherValues> forRanking() {
    return List.of();
  }
}
