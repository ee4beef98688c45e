package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SlowChildTest {
  /**
   * The second start takes as long as the search may, so the scenario that needs it is the last.
   */
  @Test
  void startingAnotherChildCountsAsSearchTime(@TempDir Path folder) throws IOException {
    Path calls = folder.resolve("calls");
    String child =
        "sh -c 'echo started >> %1$s; [ $(grep -c ^started %1$s) = 2 ] && sleep 7; tee -a %1$s | %2$s'"
            .formatted(calls, Commands.child("redis"));

    RecallCheck.exec(child).seed(1).time(Duration.ofSeconds(7)).reportsIn(folder).run();

    List<String> lines = Files.readAllLines(calls);
    List<String> namespacesAfterSecondStart =
        lines.stream()
            .skip(1)
            .dropWhile(line -> !line.equals("started"))
            .filter(line -> line.contains("\"op\":\"open\""))
            .map(line -> line.replaceFirst(".*\"namespace\":\"(\\w+)\".*", "$1"))
            .distinct()
            .toList();
    assertThat(lines).first().isEqualTo("started");
    assertThat(namespacesAfterSecondStart).hasSizeLessThan(2);
  }
}
