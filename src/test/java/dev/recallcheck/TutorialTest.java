package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.ReflectionSupport;

/** Follows the tutorial from its first step to its last, seeded and brief. */
class TutorialTest {
  private static final String PAGE = "docs/tutorial.md";

  @TempDir Path project;

  @Test
  void theBugIsFoundReplayedAndFixedAsShown() throws Exception {
    List<String> java = Manual.blocks(PAGE, "java");
    String racy = java.get(0);
    String fixed = racy.replaceFirst("(?s)  void add.*?\n  }\n", java.get(4));
    write("models/memory.yaml", Manual.blocks(PAGE, "yaml").get(0));
    List<String> finding = Manual.blocks(PAGE, "text").get(0).lines().toList();

    Throwable failure = catchThrowable(() -> run(racy, "MemoryTest", "memoryHolds"));
    assertThat(failure).isInstanceOf(AssertionError.class);
    // The last line names the report, and so this project's folder.
    assertThat(failure.getMessage().lines())
        .containsSequence(finding.subList(0, finding.size() - 1));
    assertThatThrownBy(() -> run(racy, "RegressionTest", "racingAppendsBothStay"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(finding.get(0));

    run(fixed, "RegressionTest", "racingAppendsBothStay");
    run(fixed, "MemoryTest", "memoryHolds");
  }

  @Test
  void theTestThatIsShownIsTheOneThatInitWrites() throws IOException {
    Commands.run("init", "java", "--dir", project.toString());

    assertThat(project.resolve("src/test/java/MemoryTest.java"))
        .hasContent(Manual.blocks(PAGE, "java").get(2));
  }

  /** Compiles the page's classes around this layer, and runs one of their tests. */
  private void run(String layer, String test, String method) throws Exception {
    List<String> java = Manual.blocks(PAGE, "java");
    // The name is the one that JUnit gives, and the report's file name depends on it.
    String brief =
        ".named(\"MemoryTest.memoryHolds\").seed(1).scenarios(40).reportsIn(\"shrink-reports\")";
    Javac.compile(
        List.of(
            write("ChatStore.java", layer),
            write("MemoryAdapter.java", java.get(1)),
            write("MemoryTest.java", java.get(2).replace(".assertHolds", brief + ".assertHolds")),
            write("RegressionTest.java", java.get(3))),
        project);
    try (URLClassLoader loader = Javac.loader(project)) {
      Class<?> type = loader.loadClass(test);
      ReflectionSupport.invokeMethod(
          type.getDeclaredMethod(method), ReflectionSupport.newInstance(type));
    }
  }

  /** Writes a file of the project, with the paths in it made absolute. */
  private Path write(String name, String text) throws IOException {
    Path file = project.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(
        file, text.replaceAll("\"(models|shrink-reports)", "\"" + project + "/$1"));
  }
}
