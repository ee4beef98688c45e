package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.report.Reports;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadmeTest {
  @TempDir Path folder;

  private static String example() throws IOException {
    return Manual.blocks("README.md", "java").get(0);
  }

  /**
   * Runs the example's test as it stands, but seeded, brief, and with its reports kept out of git.
   */
  private void run(String source) throws Exception {
    String settings =
        ".seed(1).scenarios(60).stopAtFirstFinding().reportsIn(java.nio.file.Path.of(\""
            + folder
            + "\"))";
    Javac.compile("Example", source.replace(".assertHolds()", settings + ".assertHolds()"), folder);
    try (URLClassLoader loader = Javac.loader(folder)) {
      Class<?> test = loader.loadClass("ChatMemoryTest");
      Constructor<?> constructor = test.getDeclaredConstructor();
      Method method = test.getDeclaredMethod("memoryHolds");
      constructor.setAccessible(true);
      method.setAccessible(true);
      method.invoke(constructor.newInstance());
    }
  }

  @Test
  void theFindingIsWhatItsReplayCommandShows() throws IOException {
    List<String> shown = Manual.blocks("README.md", "text").get(0).lines().toList();
    String command = shown.get(shown.size() - 1).replace("  Replay: ./recallcheck ", "");

    Commands.Ran ran = Commands.run(command.split(" "));

    assertThat(ran.exit()).as(ran.err()).isEqualTo(1);
    // A replay shrinks nothing and tries no other contract, so it lacks the lines on those.
    assertThat(ran.out().lines())
        .startsWith(shown.get(0))
        .containsSequence(shown.subList(2, shown.size() - 2));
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
