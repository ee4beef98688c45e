package dev.recallcheck;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Takes examples out of the manual's pages. */
final class Manual {
  private Manual() {}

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
