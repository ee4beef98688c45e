package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.report.Reports;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadmeTest {
  @TempDir Path folder;

  private static String example() throws IOException {
    return Files.readString(Path.of("README.md")).split("```java\n")[1].split("```")[0];
  }

  /**
   * Runs the example's test as it stands, but seeded, brief, and with its reports kept out of git.
   */
  private void run(String source) throws Exception {
    String settings =
        ".seed(1).scenarios(60).stopAtFirstFinding().reportsIn(java.nio.file.Path.of(\""
            + folder
            + "\"))";
    Path file =
        Files.writeString(
            folder.resolve("ChatMemoryTest.java"),
            source.replace(".assertHolds()", settings + ".assertHolds()"));
    String classpath = System.getProperty("java.class.path");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", classpath, file.toString()))
        .isZero();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      Class<?> test = loader.loadClass("ChatMemoryTest");
      Constructor<?> constructor = test.getDeclaredConstructor();
      Method method = test.getDeclaredMethod("memoryHolds");
      constructor.setAccessible(true);
      method.setAccessible(true);
      method.invoke(constructor.newInstance());
    }
  }

  @Test
  void theExampleIsShortCompilesAndPasses() throws Exception {
    assertThat(example().lines()).hasSizeLessThanOrEqualTo(25);
    run(example());
    assertThat(Reports.loadAll(folder)).isEmpty();
  }

  @Test
  void theExampleLeaksWithoutTheLengthInItsKey() {
    assertThatThrownBy(() -> run(example().replace("user.length() + \":\" + ", "")))
        .cause()
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("leak: ", "2 steps");
  }
}
