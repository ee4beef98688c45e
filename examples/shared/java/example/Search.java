package example;

import static dev.recallcheck.RecallAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.Check;
import dev.recallcheck.FindingAssert;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** Runs the checks of an example under -Dseed, -Dseconds, -Dscenarios and -Dreports. */
final class Search {
  private Search() {}

  static void assertHolds(String name, Check<?> check) {
    assertHolds(check.named(name));
  }

  static void assertHolds(Check<?> check) {
    property("seed").map(Long::valueOf).ifPresent(check::seed);
    property("seconds").map(Long::valueOf).map(Duration::ofSeconds).ifPresent(check::time);
    property("scenarios").map(Integer::valueOf).ifPresent(check::scenarios);
    property("reports").ifPresent(check::reportsIn);
    check.assertHolds();
  }

  /** Finds a broken layer's bug afresh, and replays it 100 times. */
  static FindingAssert assertCaught(Check<?> check, String anomaly, Path reports) {
    property("seed").map(Long::valueOf).ifPresent(check::seed);
    FindingAssert found =
        assertThat(check.reportsIn(reports).stopAtFirstFinding().run()).hasOnlyFinding(anomaly);
    return found.satisfies(
        finding -> {
          System.out.println(finding);
          assertThat(check.replay(finding.report().orElseThrow(), 100)).isEqualTo(100);
        });
  }

  private static Optional<String> property(String name) {
    return Optional.ofNullable(System.getProperty(name));
  }
}
