package dev.recallcheck;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.files.Contracts;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's links lead somewhere, and its examples do what it says. */
class DocsTest {
  private static final Pattern LINK = Pattern.compile("]\\(([^):#]*)(?:#([^)]+))?\\)");
  private static final Pattern CONTRACT = Pattern.compile("(?s)```yaml\n(memory:.*?)```");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)(?:^ *|`|run: )(?:[\\w./]*/)?recallcheck (\\w+)([^`\n]*(?:\n +--.*)*)");
  private static final Pattern FLAG = Pattern.compile("(?<![\\w-])--[a-z][a-z-]*");
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            line -> line.toLowerCase(Locale.ROOT).replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("dev.recallcheck.Manual#pages")
  void whatAPageShowsExists(Path page) throws IOException {
    String text = Files.readString(page);
    for (MatchResult link : LINK.matcher(text).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(anchors(target)).as(link.group()).contains(link.group(2));
      }
    }
    CONTRACT
        .matcher(text)
        .results()
        .forEach(yaml -> Contracts.parse(yaml.group(1), page.toString()));
    for (MatchResult command : COMMAND.matcher(text).results().toList()) {
      String help = Commands.run(command.group(1), "--help").out();
      assertThat(help).as(command.group()).contains("recallcheck " + command.group(1));
      assertThat(flags(help)).as(command.group()).containsAll(flags(command.group(2)));
    }
  }

  private static List<String> flags(String text) {
    return FLAG.matcher(text).results().map(MatchResult::group).toList();
  }

  @Test
  void theAdapterPageNamesEveryFeature() {
    assertThat(Path.of("docs/adapters.md"))
        .content()
        .contains(Stream.of(Feature.values()).map(feature -> "`" + feature + "`").toList());
  }

  @Test
  void theAdapterPageNamesTheComponentsOfEachRecord() throws Exception {
    List<String> records =
        Manual.find("docs/adapters.md", "(?m)^\\| `([A-Z]\\w+\\([\\w, ]+\\))` \\|");
    assertThat(records).isNotEmpty();
    for (String shown : records) {
      Class<?> type = Class.forName("dev.recallcheck.adapter." + shown.split("\\(")[0]);
      assertThat(shown)
          .endsWith(
              Stream.of(type.getRecordComponents())
                  .map(RecordComponent::getName)
                  .collect(joining(", ", "(", ")")));
    }
  }

  @Test
  void theExampleCheckPrintsTheKeysThatAreShown() throws IOException {
    String example = Manual.find("docs/commands.md", "recallcheck (check specimen.*)").get(0);
    List<String> words = new ArrayList<>(List.of(example.split(" ")));
    words.addAll(List.of("--seed=1", "--scenarios=200", "--json", "--out=" + folder));

    JsonNode printed = Commands.run(words.toArray(String[]::new)).json();

    JsonNode shown = JSON.readTree(Manual.blocks("docs/commands.md", "json").get(0));
    assertSameKeys(printed, shown);
    assertSameKeys(printed.at("/findings/0"), shown.at("/findings/0"));
    assertThat(printed.at("/findings/0/anomaly")).isEqualTo(shown.at("/findings/0/anomaly"));
  }

  @Test
  void theExampleHistoryGetsTheVerdictThatIsShown() throws IOException {
    List<String> json = Manual.blocks("docs/histories.md", "json");
    String file = Files.writeString(folder.resolve("chat.jsonl"), json.get(0)).toString();

    assertThat(Commands.run("verify", file).out().replace(file, "chat.jsonl"))
        .isEqualTo(Manual.blocks("docs/histories.md", "text").get(0));
    assertSameKeys(Commands.run("verify", "--json", file).json(), JSON.readTree(json.get(1)));
  }

  @Test
  void theExampleReportFailsOnARacyLayerAndPassesOnTheCorrectOne() throws IOException {
    String report = Manual.blocks("docs/reports.md", "json").get(0);
    String file = Files.writeString(folder.resolve("report.json"), report).toString();

    assertThat(Commands.run("replay", file, "--target=specimen:append-race", "--times=1").out())
        .startsWith("lost-write: " + JSON.readTree(report).get("summary").asText());
    assertThat(Commands.run("replay", file, "--target=redis", "--times=1").exit()).isZero();
  }

  private static void assertSameKeys(JsonNode printed, JsonNode shown) {
    assertThat(printed.fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(
            shown.propertyStream().map(Map.Entry::getKey).toList());
  }
}
