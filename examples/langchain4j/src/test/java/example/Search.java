package example;

import dev.recallcheck.Check;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** Applies -Dseed, -Dseconds, -Dscenarios and -Dreports to a check. */
final class Search {
  private Search() {}

  static void assertHolds(Check<?> check) {
    property("seed").map(Long::valueOf).ifPresent(check::seed);
    property("seconds").map(Long::valueOf).map(Duration::ofSeconds).ifPresent(check::time);
    property("scenarios").map(Integer::valueOf).ifPresent(check::scenarios);
    property("reports").map(Path::of).ifPresent(check::reportsIn);
    check.assertHolds();
  }

  private static Optional<String> property(String name) {
    return Optional.ofNullable(System.getProperty(name));
  }
}
