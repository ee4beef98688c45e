package dev.recallcheck.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.Commands;
import dev.recallcheck.Commands.Ran;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.init.Installation;
import dev.recallcheck.internal.init.Language;
import dev.recallcheck.internal.init.StarterProject;
import dev.recallcheck.internal.model.Operations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** That what it writes passes is shown by {@code .ci/new-user}, with the real build tools. */
class InitTest {
  @TempDir Path folder;

  private static Ran init(Path dir, String... args) {
    return Commands.run(
        Stream.concat(Stream.of("init", "--dir", dir.toString()), Stream.of(args))
            .toArray(String[]::new));
  }

  private List<String> files() throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(Files::isRegularFile).map(p -> folder.relativize(p).toString()).toList();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "java, src/test/java/MemoryAdapter.java, src/test/java/MemoryTest.java, pom.xml",
    "python, memory_adapter.py, test_memory.py, requirements.txt",
    "node, memory-adapter.mjs, memory.test.mjs, package.json"
  })
  void eachLanguageGetsAnAdapterAContractATestAndABuildFileForEachMemory(
      String language, String adapter, String test, String build) throws IOException {
    for (String memory : List.of("conversation", "long-term")) {
      Path dir = folder.resolve("new/" + memory);
      Ran ran = init(dir, language, "--memory", memory);
      assertThat(ran.exit()).isZero();
      for (String file : List.of(adapter, test, build, "models/memory.yaml")) {
        assertThat(ran.out()).contains(file);
        assertThat(dir.resolve(file)).content().isNotBlank().doesNotContain("{{");
      }
      assertThat(dir.resolve(adapter))
          .content()
          .contains(memory.equals("long-term") ? "search(" : "history(");
      assertThat(dir.resolve("models/memory.yaml")).content().contains("memory: " + memory);
    }
    assertThat(files()).hasSize(10);
  }

  @ParameterizedTest
  @CsvSource({
    "conversation, window",
    "conversation, keeps|older",
    "long-term, ranking",
    "long-term, threshold"
  })
  void theKeysThatAContractSuggestsAreValid(String memory, String rivals) throws IOException {
    init(folder, "--memory", memory);
    Path file = folder.resolve("models/memory.yaml");
    var plain = Contracts.load(file);
    Files.writeString(
        file, Files.readString(file).replaceAll("(?m)^# (?!" + rivals + ")(\\w+:)", "$1"));
    assertThat(Contracts.load(file)).isNotEqualTo(plain);
  }

  @ParameterizedTest
  @CsvSource({
    "pom.xml, src/test/java/MemoryTest.java, <artifactId>recallcheck</artifactId>",
    "build.gradle, src/test/java/MemoryTest.java, dev.recallcheck:recallcheck",
    "build.gradle.kts, src/test/java/MemoryTest.java, TestExceptionFormat.FULL",
    "pyproject.toml, test_memory.py, redis>=",
    "package.json, memory.test.mjs, npm install --save-dev"
  })
  void aBuildFileChoosesTheLanguageAndIsKeptAndWhatItNeedsIsPrinted(
      String build, String test, String addition) throws IOException {
    Files.writeString(folder.resolve(build), "mine");
    assertThat(init(folder).out()).contains(addition);
    assertThat(files()).contains(test).hasSize(5);
    assertThat(folder.resolve(build)).hasContent("mine");
  }

  @Test
  void anEmptyFolderGetsJavaWithThisVersionOfRecallCheck() throws IOException {
    String pom = Files.readString(Path.of("pom.xml"));
    String version = pom.substring(pom.indexOf("<version>") + 9, pom.indexOf("</version>"));
    init(folder);
    assertThat(folder.resolve("pom.xml"))
        .content()
        .containsIgnoringWhitespaces("recallcheck</artifactId><version>" + version + "<");
  }

  @Test
  void nothingIsWrittenIfAnythingIsInTheWayAndAllOfItIsNamed() throws IOException {
    Files.writeString(folder.resolve("models"), "a file");
    Files.writeString(folder.resolve("test_memory.py"), "mine");
    Files.createSymbolicLink(folder.resolve("memory_adapter.py"), folder.resolve("nowhere"));
    Ran ran = init(folder, "python");
    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.err()).contains("wrote nothing", "models,", "test_memory.py", "memory_adapter");
    assertThat(files()).containsExactlyInAnyOrder("models", "test_memory.py");
    assertThat(folder.resolve("test_memory.py")).hasContent("mine");
  }

  @Test
  void aWriteThatFailsLeavesNothingBehind() {
    Ran ran = init(folder.resolve("new").resolve("x".repeat(300)));
    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.err()).contains("wrote nothing");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anUnknownLanguageOrMemoryIsRefusedByName() {
    assertThat(init(folder, "rust").err()).contains("rust");
    assertThat(init(folder, "--memory", "short").err()).contains("short", "long-term");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aCheckoutsPathStaysTextInFilesAndCommands() throws IOException {
    Path checkout = folder.resolve("a \"b\" $c");
    Files.createDirectories(checkout.resolve("bridge/python/src/recallcheck"));
    Installation installation = new Installation(checkout.resolve("target/x.jar"));
    String said =
        new StarterProject(Language.NODE, Operations.CONVERSATION, folder, installation).write();
    assertThat(said).contains("'" + checkout + "/bridge/node'");
    assertThat(
            new ObjectMapper()
                .readTree(folder.resolve("package.json").toFile())
                .at("/devDependencies/recallcheck")
                .asText())
        .isEqualTo("file:" + checkout + "/bridge/node");
    assertThat(folder.resolve("memory.test.mjs")).content().contains("a \\\"b\\\" $c/target/x.jar");
  }

  @Test
  void theNpmPackageAsksToBeInstalledOnlyWhereItIsNot() throws IOException {
    Path own = folder.resolve("a/node_modules/recallcheck");
    Files.createFile(Files.createDirectories(own.resolve("src")).resolve("jar.js"));
    Installation installation = new Installation(own.resolve("recallcheck.jar"));
    assertThat(
            new StarterProject(
                    Language.NODE, Operations.CONVERSATION, folder.resolve("a"), installation)
                .write())
        .contains("npm install --save-dev redis\n");
    assertThat(
            new StarterProject(
                    Language.NODE, Operations.CONVERSATION, folder.resolve("b"), installation)
                .write())
        .contains("npm install --save-dev redis " + own + "\n");
  }

  @Test
  void aLoneJarAsksForACheckoutAndThePythonPackageDoesNot() throws IOException {
    Installation installation = new Installation(folder.resolve("recallcheck.jar"));
    assertThat(
            new StarterProject(
                    Language.PYTHON, Operations.CONVERSATION, folder.resolve("a"), installation)
                .write())
        .contains("your checkout", "pip install pytest redis /path/to/recallcheck\n");
    Files.createFile(folder.resolve("__init__.py"));
    assertThat(
            new StarterProject(
                    Language.PYTHON, Operations.CONVERSATION, folder.resolve("b"), installation)
                .write())
        .contains("pip install pytest redis\n")
        .doesNotContain("checkout");
  }

  @Test
  void gitIsToldToKeepReportsAndNotTheirPagesUnlessTheUserHasSaidOtherwise() throws Exception {
    init(folder, "python");
    String script =
        "git init -q . && git check-ignore shrink-reports/a.json shrink-reports/a.txt shrink-reports/a.html b.html";
    Process git = new ProcessBuilder("sh", "-c", script).directory(folder.toFile()).start();
    assertThat(git.getInputStream()).hasContent("shrink-reports/a.html");

    Path own = Files.createDirectories(folder.resolve("own/shrink-reports")).resolve(".gitignore");
    Files.writeString(own, "mine");
    assertThat(init(folder.resolve("own")).exit()).isZero();
    assertThat(own).hasContent("mine");
  }
}
