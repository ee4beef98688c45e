package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The programs in bench/ use internal classes, and are too long to run in a build. */
class BenchTest {
  @Test
  void everyBenchmarkCompiles(@TempDir Path classes) throws IOException {
    try (Stream<Path> files = Files.list(Path.of("bench"))) {
      Javac.compile(files.filter(file -> file.toString().endsWith(".java")).toList(), classes);
    }

    assertThat(classes).isNotEmptyDirectory();
  }
}
