package dev.recallcheck.internal.init;

import dev.recallcheck.internal.bridge.ShellWords;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.report.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** A check that passes as written, for a user to turn into their own. */
public final class Starter {
  private final Language language;
  private final boolean longTerm;
  private final Path folder;
  private final Installation installation;
  private final String buildFile;
  private final boolean hasBuildFile;

  public Starter(Language language, boolean longTerm, Path folder, Installation installation) {
    this.language = language;
    this.longTerm = longTerm;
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
    String memory = longTerm ? "long-term" : "conversation";
    Map<Path, String> files = new LinkedHashMap<>();
    files.put(
        folder.resolve(language.adapter),
        template(language.label() + "/" + memory, language.adapter));
    files.put(folder.resolve("models/memory.yaml"), template(memory, "memory.yaml"));
    files.put(folder.resolve(language.test), template(language.label(), language.test));
    if (!hasBuildFile) {
      files.put(folder.resolve(buildFile), template(language.label(), buildFile));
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
    String name = "/dev/recallcheck/init/" + group + "/" + Path.of(file).getFileName();
    try (InputStream in = Objects.requireNonNull(Starter.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .replace("{{entry}}", longTerm ? "longTerm" : "conversation")
          .replace("\"{{helper}}\"", literal("file:" + installation.checkout() + "/bridge/node"))
          .replace("\"{{jar}}\"", literal(installation.jar().toString()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String literal(String text) {
    return Json.line(Json.tree(text));
  }

  private static String indented(List<String> lines) {
    return lines.stream().map(line -> "  " + line + "\n").collect(Collectors.joining());
  }
}
