package dev.recallcheck;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes examples out of the manual's pages. */
final class Manual {
  private Manual() {}

  static Stream<Path> pages() throws IOException {
    List<Path> pages = new ArrayList<>(List.of(Path.of("README.md")));
    for (String folder : List.of("docs", "examples")) {
      try (Stream<Path> files = Files.walk(Path.of(folder), 2)) {
        files.filter(file -> file.toString().endsWith(".md")).forEach(pages::add);
      }
    }
    return pages.stream();
  }

  /** The first group of each match in a page. */
  static List<String> find(String page, String regex) throws IOException {
    return Pattern.compile(regex)
        .matcher(Files.readString(Path.of(page)))
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  /** A page's fenced blocks in one language. */
  static List<String> blocks(String page, String language) throws IOException {
    return find(page, "(?ms)^```" + language + "\n(.*?)^```");
  }
}
