package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.ContractKey;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Memory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** With REGENERATE=1 in its environment, this writes the manual's generated tables anew. */
class ManualTablesTest {
  private static final Pattern REGION =
      Pattern.compile("(?s)(<!-- generated: ([\\w -]+) -->\n).*?(<!-- end -->)");

  @Test
  void eachTableStandsInTheManualOnceAndIsUpToDate() throws Exception {
    Map<String, String> tables = ManualTables.all();
    List<String> shown = new ArrayList<>();
    for (Path page : Manual.pages().toList()) {
      String fresh =
          REGION
              .matcher(Files.readString(page))
              .replaceAll(
                  region -> {
                    shown.add(region.group(2));
                    assertThat(tables).as("a region of %s", page).containsKey(region.group(2));
                    return "$1\n" + Matcher.quoteReplacement(tables.get(region.group(2))) + "\n$3";
                  });
      if (System.getenv("REGENERATE") != null) {
        Files.writeString(page, fresh);
      }
      assertThat(page)
          .as("to update it, run: REGENERATE=1 mvn test -Dtest=ManualTablesTest")
          .hasContent(fresh);
    }
    assertThat(shown).containsExactlyInAnyOrderElementsOf(tables.keySet());
  }

  @Test
  void eachDefaultThatIsShownIsWhatAContractWithoutTheKeyMeans() throws IOException {
    for (Memory memory : Memories.all()) {
      List<String> foreign =
          Memories.all().stream()
              .flatMap(other -> other.keys().stream())
              .filter(key -> !memory.keys().contains(key))
              .map(ContractKey::name)
              .toList();
      StringBuilder yaml = new StringBuilder("memory: " + memory.name());
      Contract bare = Contracts.parse(yaml.toString(), "the bare contract");
      ManualTables.describedKeys()
          .forEach(
              (name, key) -> {
                if (key.has("default") && !foreign.contains(name)) {
                  yaml.append('\n').append(name).append(": ").append(key.get("default"));
                }
              });

      assertThat(Contracts.parse(yaml.toString(), "the defaults")).isEqualTo(bare);
    }
  }

  @Test
  void theManualSaysWhatEachOperationDoes() throws IOException {
    List<String> described = new ArrayList<>();
    for (String page : List.of("docs/contracts.md", "docs/checkpoints.md")) {
      Manual.find(page, "(?m)^\\| (`.*?) \\|").stream()
          .flatMap(cell -> Stream.of(cell.split("`")))
          .forEach(described::add);
    }
    assertThat(Memories.operations()).allMatch(type -> described.contains(type.spelling()));
  }
}
