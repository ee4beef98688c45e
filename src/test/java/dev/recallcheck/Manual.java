package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** Takes examples out of the manual's pages, and compiles them. */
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

  /** Compiles classes that are not public into the folder. */
  static void compile(String source, Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("Example.java"), source);
    String classpath = System.getProperty("java.class.path");
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int exit =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, "-proc:none", "-cp", classpath, file.toString());
    assertThat(exit).as("%s", errors.toString(StandardCharsets.UTF_8)).isZero();
  }
}
