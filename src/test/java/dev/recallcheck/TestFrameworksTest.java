package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Checks inside a user's tests, which a launcher of their own runs here. */
class TestFrameworksTest {
  private static Path reports;
  private static boolean launched;

  @TempDir Path folder;

  static boolean launched() {
    return launched;
  }

  private static Check<?> check(boolean leaky) {
    return RecallCheck.conversation(leaky ? CheckTest.Leaky::new : ListMemory::new)
        .seed(1)
        .scenarios(leaky ? 60 : 4)
        .faults()
        .stopAtFirstFinding()
        .reportsIn(reports);
  }

  /** Each of these has a case that fails, and then one that passes. */
  @EnabledIf("dev.recallcheck.TestFrameworksTest#launched")
  static class Parameterized {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void holds(boolean leaky) {
      check(leaky).assertHolds();
    }
  }

  @EnabledIf("dev.recallcheck.TestFrameworksTest#launched")
  static class Repeated {
    @RepeatedTest(2)
    void holds(RepetitionInfo repetition) {
      check(repetition.getCurrentRepetition() == 1).assertHolds();
    }
  }

  @EnabledIf("dev.recallcheck.TestFrameworksTest#launched")
  static class Dynamic {
    @TestFactory
    Stream<DynamicTest> holds() {
      return Stream.of(true, false).map(leaky -> dynamicTest("a", check(leaky)::assertHolds));
    }
  }

  abstract static class Base {
    @Test
    @EnabledIf("dev.recallcheck.TestFrameworksTest#launched")
    void holds() {
      check(this instanceof First).assertHolds();
    }
  }

  static class First extends Base {}

  static class Second extends Base {}

  private TestExecutionSummary launch(List<Class<?>> classes) {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
    classes.forEach(each -> request.selectors(selectClass(each)));
    reports = folder;
    launched = true;
    try {
      LauncherFactory.create().execute(request.build(), listener);
    } finally {
      launched = false;
    }
    return listener.getSummary();
  }

  @ParameterizedTest
  @CsvSource({
    "Parameterized, $Parameterized.holds[1]",
    "Repeated, $Repeated.holds[1]",
    "Dynamic, $Dynamic.holds[1]",
    "First Second, $Base.holds in $First.holds"
  })
  void aCaseThatPassesLeavesThePageOfAnotherThatFailed(String names, String check) {
    List<String> wanted = List.of(names.split(" "));

    TestExecutionSummary ran =
        launch(
            Stream.of(Parameterized.class, Repeated.class, Dynamic.class, First.class, Second.class)
                .filter(each -> wanted.contains(each.getSimpleName()))
                .toList());

    assertThat(List.of(ran.getTestsFailedCount(), ran.getTestsSucceededCount())).containsOnly(1L);
    assertThat(folder).isDirectoryContaining("glob:**/check-*.html");
    assertThat(Reports.loadAll(folder).values())
        .extracting(Report::check)
        .containsExactly(check.replace("$", getClass().getName() + "$"));
  }

  @Test
  void aReportThatNamesOnlyTheMethodIsReplayedByItsCases() throws IOException {
    reports = folder;
    check(true).named(Parameterized.class.getName() + ".holds").run();

    assertThat(launch(List.of(Parameterized.class)).getFailures())
        .singleElement()
        .extracting(failure -> failure.getException().getMessage())
        .asString()
        .contains("leak: ", "saved reports replayed: 1");
  }

  @Test
  void theManualsPropertyHasANameThatSurefireRunsAndPassesWithALambda() throws Exception {
    String example = Manual.blocks("docs/adapters.md", "java").get(0);
    String name = Manual.find("docs/adapters.md", "\nclass (\\w+)").get(0);
    assertThat(name).endsWith("Test");
    assertThat(example).contains("MyAdapter::new");
    Javac.compile(
        name,
        example
            .replace("MyAdapter::new", "context -> new ListMemory(context)")
            .replace("@Property", "@Property(tries = 40, seed = \"1\")"),
        Files.createDirectory(folder.resolve("classes")));

    try (URLClassLoader loader = Javac.loader(folder.resolve("classes"))) {
      TestExecutionSummary ran = launch(List.of(loader.loadClass(name)));

      assertThat(ran.getFailures()).extracting(failure -> failure.getException()).isEmpty();
      assertThat(ran.getTestsSucceededCount()).isOne();
    }
  }
}
