package dev.recallcheck;

import dev.recallcheck.internal.files.ScenarioJson;
import dev.recallcheck.internal.format.Json;
import org.jspecify.annotations.Nullable;

/**
 * One generated scenario, for {@link RunningCheck#assertHolds}. {@link #toString} is its JSON form.
 */
public final class Scenario {
  final dev.recallcheck.internal.scenario.Scenario data;

  Scenario(dev.recallcheck.internal.scenario.Scenario data) {
    this.data = data;
  }

  /** Its operations, faults and clock moves, without the reads that end every scenario. */
  public int steps() {
    return data.size();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Scenario scenario && data.equals(scenario.data);
  }

  @Override
  public int hashCode() {
    return data.hashCode();
  }

  @Override
  public String toString() {
    return Json.line(ScenarioJson.write(data));
  }
}
