package dev.recallcheck;

import dev.recallcheck.internal.format.Show;
import java.util.List;
import org.assertj.core.api.AbstractObjectAssert;

/**
 * Assertions on one finding. Each that fails shows the whole finding.
 *
 * <pre>{@code
 * assertThat(finding).withAnomaly("duplicate").withFaults("drop-reply").thatAlwaysReplays();
 * }</pre>
 */
public final class FindingAssert extends AbstractObjectAssert<FindingAssert, Finding> {
  FindingAssert(Finding finding) {
    super(finding, FindingAssert.class);
  }

  /** That it has this anomaly. */
  public FindingAssert withAnomaly(String anomaly) {
    return expect(actual.anomaly().equals(anomaly), "the anomaly " + anomaly);
  }

  /** That it has been shrunk to exactly so many {@link Finding#steps}. */
  public FindingAssert withSteps(int steps) {
    return expect(actual.steps() == steps, Show.count(steps, "step"));
  }

  /** That it has been shrunk to so many steps or fewer. */
  public FindingAssert withStepsAtMost(int steps) {
    return expect(actual.steps() <= steps, "at most " + Show.count(steps, "step"));
  }

  /** That one of its steps calls the operation of this name. */
  public FindingAssert withCallOf(String operation) {
    return expect(actual.operations().contains(operation), "a call of " + operation);
  }

  /** That it has exactly these faults, in this order. With no name, that it has none. */
  public FindingAssert withFaults(String... faults) {
    return expect(actual.faults().equals(List.of(faults)), "the faults " + List.of(faults));
  }

  /** That it needs calls that overlap. */
  public FindingAssert withRace() {
    return expect(actual.isRace(), "a race");
  }

  /** That its text has this in it, such as a request or a likely cause. */
  public FindingAssert withText(String text) {
    return expect(actual.toString().contains(text), "the text " + Show.quoted(text));
  }

  /** That each of its replays failed again. */
  public FindingAssert thatAlwaysReplays() {
    return expect(actual.replayRate() == 1, "each replay to fail");
  }

  private FindingAssert expect(boolean met, String wanted) {
    if (!met) {
      failWithMessage("%nExpecting %s in the finding:%n%n%s", wanted, actual);
    }
    return this;
  }
}
