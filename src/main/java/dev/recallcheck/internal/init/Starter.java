package dev.recallcheck.internal.init;

import dev.recallcheck.internal.bridge.ShellWords;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Packed;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.memories.longterm.LongTerm;
import dev.recallcheck.internal.model.Memory;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A check that passes as written, for a user to turn into their own. */
public final class Starter {
  private static final String IGNORED =
      "# Commit the reports: each is a regression test. These are of one run.\n*.html\nshard-*.jsonl\n";

  private final Language language;
  private final Memory memory;
  private final Path folder;
  private final Installation installation;
  private final String buildFile;
  private final boolean hasBuildFile;

  public Starter(Language language, Memory memory, Path folder, Installation installation) {
    this.language = language;
    this.memory = memory;
    this.folder = folder;
    this.installation = installation;
    this.hasBuildFile = language.buildFileIn(folder).isPresent();
    this.buildFile = language.buildFileIn(folder).orElse(language.newBuildFile());
  }

  /** Writes the files, and returns what to tell the user. */
  public String write() {
    Map<Path, String> files = files();
    NewFiles.write(files);
    String commands = indented(commands());
    return "Wrote\n"
        + indented(files.keySet().stream().map(file -> Show.visible(file.toString())).toList())
        + (hasBuildFile ? additions() : "")
        + (commands.contains(Installation.UNKNOWN_CHECKOUT)
            ? "Next, with your checkout of RecallCheck for " + Installation.UNKNOWN_CHECKOUT + ":\n"
            : "Next:\n")
        + commands
        + "The test passes as written. Then make "
        + language.adapter
        + " call your own layer.";
  }

  private Map<Path, String> files() {
    Map<Path, String> files = new LinkedHashMap<>();
    files.put(
        folder.resolve(language.adapter),
        template(Words.of(language) + "/" + memory.name(), language.adapter));
    files.put(folder.resolve("models/memory.yaml"), template(memory.name(), "memory.yaml"));
    files.put(folder.resolve(language.test), template(Words.of(language), language.test));
    if (!hasBuildFile) {
      files.put(folder.resolve(buildFile), template(Words.of(language), buildFile));
    }
    Path ignored = folder.resolve("shrink-reports/.gitignore");
    if (!Files.exists(ignored, LinkOption.NOFOLLOW_LINKS)) {
      files.put(ignored, IGNORED);
    }
    return files;
  }

  /** Under npm, the command that installs also adds. */
  private String additions() {
    return switch (language) {
      case JAVA ->
          "Add what "
              + buildFile
              + " lacks of this:\n"
              + (buildFile.equals("pom.xml")
                      ? pomAdditions()
                      : template("java", "build.gradle.kts"))
                  .indent(2);
      case PYTHON ->
          "Add to the test dependencies in "
              + buildFile
              + ":\n"
              + template("python", "requirements.txt").indent(2);
      case NODE -> "The npm command below adds what package.json needs.\n";
    };
  }

  private String pomAdditions() {
    String pom = template("java", "pom.xml");
    return pom.substring(pom.indexOf("  <dependencies>"), pom.indexOf("\n</project>"))
        .stripIndent();
  }

  private List<String> commands() {
    String checkout = installation.checkout();
    List<String> commands = new ArrayList<>();
    if (!folder.toString().isEmpty()) {
      commands.add("cd " + ShellWords.quote(folder.toAbsolutePath().toString()));
    }
    commands.addAll(
        switch (language) {
          case JAVA ->
              List.of(
                  "mvn -q -f " + ShellWords.quote(checkout + "/pom.xml") + " install -DskipTests",
                  buildFile.equals("pom.xml")
                      ? "mvn test -Dtest=MemoryTest"
                      : "gradle test --tests MemoryTest");
          case PYTHON ->
              List.of(
                  "pip install pytest redis"
                      + (installation.isPythonPackage() ? "" : " " + ShellWords.quote(checkout)),
                  "pytest " + language.test);
          case NODE ->
              List.of(
                  "npm install --save-dev redis " + ShellWords.quote(checkout + "/bridge/node"),
                  "node --test " + language.test);
        });
    return commands;
  }

  private String template(String group, String file) {
    return Packed.text("init/" + group + "/" + Path.of(file).getFileName())
        .replace("{{entry}}", memory instanceof LongTerm ? "longTerm" : "conversation")
        .replace("\"{{helper}}\"", literal("file:" + installation.checkout() + "/bridge/node"))
        .replace("\"{{jar}}\"", literal(installation.jar().toString()));
  }

  private static String literal(String text) {
    return Json.line(Json.tree(text));
  }

  private static String indented(List<String> lines) {
    return lines.stream().map(line -> "  " + line + "\n").collect(Collectors.joining());
  }
}
