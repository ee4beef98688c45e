package dev.recallcheck;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The text and the page that stand beside a report. */
class FindingFilesTest {
  @TempDir static Path folder;
  private static Path reports;
  private static Result result;
  private static Path report;

  @BeforeAll
  static void findALostWrite() {
    reports = folder.resolve("a\"); \\u000a \n*/ <b>");
    result = HostileMemory.check(reports);
    report = result.findings().get(0).report().orElseThrow();
  }

  private static String beside(String ending) throws IOException {
    return Files.readString(Path.of(report.toString().replace(".json", ending)));
  }

  @Test
  void thePageTellsWhatWasReadWhatWasAllowedWhyAndWhatWasPossibleAtEachStep() throws IOException {
    assertThat(beside(".html").replaceAll("<[^>]*>", "").replace("&quot;", "'"))
        .containsSubsequence(
            "was acknowledged, and is missing",
            "Read by history(alice, s1)",
            "Allowed by the contract['m1', 'm2'] or ['m2', 'm1']",
            "(LRANGE) and then writes it (EXEC)",
            "Client A calls append",
            "Client B sends, as part of the likely cause, EXEC",
            "alice/s1 ['m",
            "alice/s1 ['m1', 'm2'] or ['m2', 'm1']",
            "sends LRANGE",
            "This breaks the contract",
            "run this test again",
            "assertFixed");
  }

  @Test
  void noValueBecomesMarkupAnEscapeOrAPath() throws IOException {
    assertThat(result.toString()).doesNotContain("\u001b", "\u202e", "\0");
    assertThat(beside(".html")).contains("&lt;img src=x");
    try (Stream<Path> files = Files.list(reports)) {
      assertThat(files)
          .hasSize(4)
          .allMatch(file -> file.getFileName().toString().matches("[a-z0-9-]+\\.[a-z]+"))
          .allSatisfy(file -> assertThat(file).content().doesNotContain("\u001b", "\u202e", "\0"))
          .filteredOn(file -> file.toString().endsWith(".html"))
          .allSatisfy(file -> assertThat(file).content().doesNotContain("<img", "<b>"));
    }
  }

  @Test
  void thePrintedTestCompilesAndFailsUntilTheBugIsFixed() throws Exception {
    Javac.compile(
        "Pasted",
        """
            import org.junit.jupiter.api.Test;
            public record Pasted(dev.recallcheck.Check<?> check) {%s}
            """
            .formatted(beside(".txt").split("A regression test:", 2)[1]),
        folder);
    try (URLClassLoader loader = Javac.loader(folder)) {
      Class<?> pasted = loader.loadClass("Pasted");
      var test =
          Stream.of(pasted.getDeclaredMethods())
              .filter(method -> method.isAnnotationPresent(Test.class))
              .findFirst()
              .orElseThrow();
      test.setAccessible(true);
      var with = pasted.getConstructor(Check.class);

      assertThatThrownBy(
              () -> test.invoke(with.newInstance(RecallCheck.conversation(HostileMemory::new))))
          .cause()
          .hasMessageContaining("lost-write");
      test.invoke(with.newInstance(RecallCheck.conversation(ListMemory::new)));
    }
  }

  @Test
  void theTextAndThePageSayThatAFindingIsKnownAndWhyUntilTheMarkIsTakenOff() throws IOException {
    List<String> before = List.of(beside(".txt"), beside(".html"));

    Commands.run("known", report.toString(), "--reason", "first");
    Commands.run("known", report.toString(), "--reason", "up\nstream\u001b <b>$1");
    assertThat(beside(".txt").lines().filter(line -> line.contains("Known")))
        .containsExactly("  Known, so it fails no check: up\\nstream\\u001b <b>$1");
    assertThat(beside(".html"))
        .containsOnlyOnce("Known, so")
        .contains("fails no check: up\\nstream\\u001b &lt;b&gt;$1</p>");

    Commands.run("known", report.toString(), "--remove");
    assertThat(List.of(beside(".txt"), beside(".html"))).isEqualTo(before);
  }

  @Test
  void markingAReportKeepsTheSchemaThatItNames() throws IOException {
    String text =
        beside(".json").replaceFirst("\\{", "{\n  \"\\$schema\": \"report.schema.json\",");
    Path copy = Files.writeString(folder.resolve("copy.json"), text, UTF_16);

    Commands.run("known", copy.toString());
    Commands.run("known", copy.toString(), "--remove");

    assertThat(copy).hasContent(text);
  }

  @Test
  void theTextGivesThreeRacingClientsAColumnEachAndMoreALetterEach() throws IOException {
    assertThat(HostileMemory.race(3, folder.resolve("three")).toString())
        .containsPattern("client A +\\| client B +\\| client C\n");
    assertThat(HostileMemory.race(5, folder.resolve("five")).toString())
        .contains("  E: append(alice, s1, \"m4\")")
        .doesNotContain(" | ");
  }
}
