package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.report.Contracts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's links lead somewhere, and the commands and contracts that it shows are accepted. */
class DocsTest {
  private static final Pattern LINK = Pattern.compile("]\\(([^):#]*)(?:#([^)]+))?\\)");
  private static final Pattern CONTRACT = Pattern.compile("(?s)```yaml\n(memory:.*?)```");
  private static final Pattern COMMAND = Pattern.compile("(?m)^ *(?:\\./)?recallcheck (\\w+)(.*)$");

  static Stream<Path> pages() throws IOException {
    List<Path> pages = new ArrayList<>(List.of(Path.of("README.md")));
    for (String folder : List.of("docs", "examples")) {
      try (Stream<Path> files = Files.walk(Path.of(folder), 2)) {
        files.filter(file -> file.toString().endsWith(".md")).forEach(pages::add);
      }
    }
    return pages.stream();
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            line -> line.toLowerCase(Locale.ROOT).replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("pages")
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
      Pattern.compile("(?<= )--[a-z-]+")
          .matcher(command.group(2))
          .results()
          .forEach(flag -> assertThat(help).contains(flag.group()));
    }
  }
}
