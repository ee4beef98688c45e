package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

/** What tests expect of a check. Each failure shows the check's whole result. */
final class Expect {
  private Expect() {}

  static Result pass(Check<?> check) {
    Result result = check.run();
    assertThat(result.holds()).as("%s", result).isTrue();
    return result;
  }

  /** Searches up to the first finding. */
  static Finding finding(Check<?> check) {
    Result result = check.stopAtFirstFinding().run();
    assertThat(result.findings()).as("%s", result).hasSize(1);
    return result.findings().get(0);
  }

  static Finding finding(Check<?> check, String anomaly, int mostSteps) {
    Finding finding = finding(check);
    assertThat(finding.anomaly()).as("%s", finding).isEqualTo(anomaly);
    assertThat(finding.steps()).as("%s", finding).isLessThanOrEqualTo(mostSteps);
    return finding;
  }
}
