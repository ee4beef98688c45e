package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.Commands.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page and the JUnit XML of a whole check. */
class OutputsTest {
  private static final String COUNTS =
      "concat(//@tests, //@failures, //@errors, //@skipped, ' ', count(//testcase), count(//failure), count(//error), count(//skipped))";

  @TempDir Path folder;

  private Ran run(String line) {
    return Commands.runIn(folder, line);
  }

  private String xml(String query) throws Exception {
    var document =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("junit.xml").toFile());
    return XPathFactory.newInstance().newXPath().evaluate(query, document);
  }

  private List<Path> pages() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.getFileName().toString().startsWith("check-")).toList();
    }
  }

  private Check<?> named(Check<?> check) {
    return check
        .named("chat")
        .faults()
        .seed(1)
        .scenarios(60)
        .stopAtFirstFinding()
        .reportsIn(folder);
  }

  @Test
  void aCheckHasAPageOnlyWhileItFailsOrWhereOneIsAskedFor() throws IOException {
    Result failed = named(RecallCheck.conversation(HostileMemory::new)).run();
    assertThat(pages())
        .singleElement()
        .satisfies(
            page -> {
              assertThat(failed.toString()).endsWith(page.toString());
              assertThat(page)
                  .content()
                  .contains("contract: 1 finding", "Timeline", "clear, pop", "(not offered)");
            });

    named(RecallCheck.conversation(ListMemory::new)).scenarios(5).assertHolds();
    assertThat(pages()).isEmpty();

    Path asked = folder.resolve("new/page.html");
    named(RecallCheck.conversation(ListMemory::new)).scenarios(5).htmlTo(asked).assertHolds();
    assertThat(asked).content().contains("kept its contract in 5 scenarios");
  }

  @Test
  void aMergeGivesTheSamePageForAFindingAndValidXmlWhateverTheValues() throws Exception {
    Path shard = folder.resolve("shard");
    Result result =
        named(RecallCheck.conversation(HostileMemory::new))
            .named(HostileMemory.TEXT + "\0\ud800")
            .reportsIn(shard)
            .shard(1, 1)
            .run();
    String name = result.findings().get(0).report().orElseThrow().getFileName().toString();
    String page = name.replace(".json", ".html");

    assertThat(run("merge DIR/shard --out DIR/merged --junit DIR/junit.xml").exit()).isEqualTo(1);

    assertThat(folder.resolve("merged").resolve(page))
        .content()
        .isEqualTo(Files.readString(shard.resolve(page)).replace("/shard/", "/merged/"));
    assertThat(pages()).singleElement().matches(file -> file.startsWith(folder.resolve("merged")));
    assertThat(xml(COUNTS)).isEqualTo("1100 1100");
    assertThat(xml("//testsuite/@name")).contains("]]><img src=x", "&amp;", "\\u001b");
    assertThat(xml("//failure")).startsWith("lost-write: ").contains("Likely cause");
  }

  @Test
  void inTheXmlAPassIsASuccessAndAnInconclusiveCheckIsAnError() throws Exception {
    run("check redis --seed 1 --scenarios 8 --shard 1/2 --out DIR --junit DIR/junit.xml");
    assertThat(xml(COUNTS)).isEqualTo("1000 1000");

    run("merge DIR --out DIR --junit DIR/junit.xml --html DIR/page.html");
    assertThat(xml(COUNTS)).isEqualTo("1010 1010");
    assertThat(folder.resolve("page.html")).content().contains("no pass: no result of shard 2/2");
  }

  @Test
  void aFileThatCannotBeWrittenIsAnErrorAndTheResultIsStillPrinted() throws IOException {
    Files.writeString(folder.resolve("file"), "");

    Ran late = run("check redis --seed 1 --scenarios 3 --out DIR --junit DIR/file/junit.xml");
    assertThat(late.exit()).isEqualTo(2);
    assertThat(late.out()).startsWith("pass");
    assertThat(late.err()).contains("cannot write");

    assertThat(run("check redis --html DIR").err()).contains("is a folder");
  }
}
