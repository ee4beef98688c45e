package dev.recallcheck.internal.triage;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.List;

/** The other values of a memory's own contract keys that might allow a finding. */
public interface Alternatives {
  /**
   * The other values of one key, the mildest first, as a user would write them in a contract.
   *
   * @param cost what the user gives up by any of them
   * @param changesRun whether a scenario runs differently under them, so that an old history says
   *     nothing
   * @param rivals lines of other keys, which describe the layer better if they allow more of what
   *     it does
   */
  record OtherValues(
      String name, List<String> values, String cost, boolean changesRun, List<String> rivals) {
    public OtherValues(String name, List<String> values, String cost, boolean changesRun) {
      this(name, values, cost, changesRun, List.of());
    }

    public static OtherValues of(String name, String cost, String... values) {
      return new OtherValues(name, List.of(values), cost, false);
    }
  }

  /**
   * A finding without a race or a fault, as far as it may be due to a policy.
   *
   * @param chatted whether the layer has ever asked the chat model
   */
  record Symptom(
      Contract contract, Scenario scenario, Call witness, Anomaly anomaly, boolean chatted) {}

  /** The keys of the policies by which a layer may have meant to give this answer. */
  List<OtherValues> policies(Symptom symptom);

  /** The lines of the policies that look like a {@link Memory#limit} on plain input. */
  default List<String> likeALimit() {
    return List.of();
  }

  /** What the user gives up by a lower {@link Memory#limit}. */
  default String costOfLimit() {
    return "";
  }

  /** The keys that bear on a wrong answer to a read, in a scenario without a race or a fault. */
  default List<OtherValues> forRead(Anomaly anomaly) {
    return List.of();
  }

  /** The keys that bear on how a search ranks and cuts off its hits. */
  default List<OtherValues> forRanking() {
    return List.of();
  }
}
