package dev.recallcheck.internal.init;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.bridge.ShellWords;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Resources;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.memories.checkpoints.Checkpoints;
import dev.recallcheck.internal.memories.longterm.LongTerm;
import dev.recallcheck.internal.model.Memory;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** A check that passes as written, for a user to turn into their own. */
public record StarterProject(
    Language language, Memory memory, Path folder, Installation installation) {
  private static final String IGNORED =
      "# Commit the reports: each is a regression test. These are of one run.\n*.html\nshard-*.jsonl\n";

  /** Writes the files, and returns what to tell the user. */
  public String write() {
    if (memory instanceof Checkpoints) {
      throw new SetupException(
          "a saver needs no starter files. Subclass recallcheck.langgraph.Checkpoints, as docs/frameworks.md shows");
    }
    Optional<String> buildFile = language.buildFileIn(folder);
    Map<Path, String> files = files(buildFile.isPresent());
    NewFiles.write(files);
    List<String> names =
        files.keySet().stream().map(file -> Show.visible(file.toString())).toList();
    String commands = indented(commands(buildFile.orElse(language.newBuildFile())));
    String checkout = Installation.UNKNOWN_CHECKOUT;
    String hint =
        commands.contains(checkout) ? ", with your checkout of RecallCheck for " + checkout : "";
    String additions = buildFile.map(this::additions).orElse("");
    return "Wrote\n%s%sNext%s:\n%sThe test passes as written. Then make %s call your own layer."
        .formatted(indented(names), additions, hint, commands, language.adapter);
  }

  private Map<Path, String> files(boolean hasBuildFile) {
    Map<Path, String> files = new LinkedHashMap<>();
    BiConsumer<String, String> copy =
        (group, file) -> files.put(folder.resolve(file), template(group, file));
    copy.accept(Words.of(language) + "/" + memory.name(), language.adapter);
    copy.accept(memory.name(), "models/memory.yaml");
    copy.accept(Words.of(language), language.test);
    if (!hasBuildFile) {
      copy.accept(Words.of(language), language.newBuildFile());
    }
    Path ignored = folder.resolve("shrink-reports/.gitignore");
    if (!Files.exists(ignored, LinkOption.NOFOLLOW_LINKS)) {
      files.put(ignored, IGNORED);
    }
    return files;
  }

  /** Under npm, the command that installs also adds. */
  private String additions(String buildFile) {
    return switch (language) {
      case JAVA -> "Add what " + buildFile + " lacks of this:\n" + javaBuild(buildFile).indent(2);
      case PYTHON ->
          "Add to the test dependencies in %s:\n%s"
              .formatted(buildFile, template("python", "requirements.txt").indent(2));
      case NODE -> "The npm command below adds what package.json needs.\n";
    };
  }

  private String javaBuild(String buildFile) {
    if (!buildFile.equals("pom.xml")) {
      return template("java", "build.gradle.kts");
    }
    String pom = template("java", "pom.xml");
    return pom.substring(pom.indexOf("  <dependencies>"), pom.indexOf("\n</project>"))
        .stripIndent();
  }

  private List<String> commands(String buildFile) {
    String checkout = installation.checkout();
    List<String> commands = new ArrayList<>();
    if (!folder.toString().isEmpty()) {
      commands.add("cd " + ShellWords.quote(folder.toAbsolutePath().toString()));
    }
    switch (language) {
      case JAVA -> {
        commands.add(
            "mvn -q -f " + ShellWords.quote(checkout + "/pom.xml") + " install -DskipTests");
        boolean maven = buildFile.equals("pom.xml");
        commands.add(maven ? "mvn test -Dtest=MemoryTest" : "gradle test --tests MemoryTest");
      }
      case PYTHON -> {
        String own = installation.isPythonPackage() ? "" : " " + ShellWords.quote(checkout);
        commands.add("pip install pytest redis" + own);
        commands.add("pytest " + language.test);
      }
      case NODE -> {
        String own = " " + ShellWords.quote(installation.nodePackage());
        commands.add(
            "npm install --save-dev redis" + (installation.isNodePackageOf(folder) ? "" : own));
        commands.add("node --test " + language.test);
      }
    }
    return commands;
  }

  private String template(String group, String file) {
    return Resources.text("init/" + group + "/" + Path.of(file).getFileName())
        .replace("{{entry}}", memory instanceof LongTerm ? "longTerm" : "conversation")
        .replace("\"{{helper}}\"", literal("file:" + installation.nodePackage()))
        .replace("\"{{jar}}\"", literal(installation.jar().toString()));
  }

  private static String literal(String text) {
    return Json.line(Json.tree(text));
  }

  private static String indented(List<String> lines) {
    return lines.stream().map(line -> "  " + line + "\n").collect(Collectors.joining());
  }
}
