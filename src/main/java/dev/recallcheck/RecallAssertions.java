package dev.recallcheck;

import java.util.Objects;

/**
 * The entry points of AssertJ assertions on a check. Import them beside AssertJ's own.
 *
 * <pre>{@code
 * import static dev.recallcheck.RecallAssertions.assertThat;
 *
 * assertThat(check.run()).hasOnlyFinding("lost-write").withStepsAtMost(3);
 * }</pre>
 */
public final class RecallAssertions {
  private RecallAssertions() {}

  /** Assertions on the verdict, the findings and the evidence. */
  public static ResultAssert assertThat(Result result) {
    return new ResultAssert(Objects.requireNonNull(result, "result"));
  }

  /** Assertions on the anomaly, the steps and the replays. */
  public static FindingAssert assertThat(Finding finding) {
    return new FindingAssert(Objects.requireNonNull(finding, "finding"));
  }
}
