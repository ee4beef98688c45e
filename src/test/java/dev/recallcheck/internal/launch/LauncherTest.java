package dev.recallcheck.internal.launch;

import static dev.recallcheck.internal.launch.ServerFixtures.script;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a copy of the launcher, with scripts in place of Java and Maven. */
class LauncherTest {
  private static final String BUILD =
      """
      echo "$PWD" >>"$HOME/builds"
      for word; do
        case $word in -Drecallcheck.build=*) touch "${word#*=}/recallcheck-1-cli.jar" ;; esac
      done
      echo chatter
      """;

  @TempDir Path home;
  private Path project;
  private Path tools;

  private record Result(int status, String out, String err) {}

  @BeforeEach
  void makeProject() throws IOException {
    project = home.resolve("my project");
    Files.createDirectories(project.resolve("src/main"));
    Files.createFile(project.resolve("pom.xml"));
    script(project.resolve("recallcheck"), Files.readString(Path.of("recallcheck")));
    Files.createSymbolicLink(home.resolve("rc"), Path.of("my project/recallcheck"));
    tools = Files.createDirectory(home.resolve("tools"));
    for (String name : "readlink dirname sed find mkdir mktemp touch mv rm cat ln".split(" ")) {
      Path real = Environment.current().find(name).orElseThrow();
      script(tools.resolve(name), "exec '" + real + "' \"$@\"");
    }
  }

  private void installJava(String version) throws IOException {
    script(
        tools.resolve("java"),
        "if [ \"$1\" = -version ]; then echo 'openjdk version \""
            + version
            + "\"' >&2; else printf '%s\\n' \"$PWD\" \"$@\"; exit 3; fi");
  }

  private Result launch(String... arguments) throws Exception {
    ProcessBuilder builder = new ProcessBuilder("./rc").directory(home.toFile());
    builder.command().addAll(List.of(arguments));
    builder.environment().clear();
    builder.environment().putAll(Map.of("PATH", tools.toString(), "HOME", home.toString()));
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes());
    String err = new String(process.getErrorStream().readAllBytes());
    return new Result(process.waitFor(), out, err);
  }

  private void assertFails(String why) throws Exception {
    Result result = launch();
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains(why);
  }

  @Test
  void itBuildsQuietlyAndRunsInTheCallersFolder() throws Exception {
    installJava("17.0.1");
    script(tools.resolve("mvn"), BUILD);
    Result result = launch("check", "two words", "*");
    assertThat(result.status()).isEqualTo(3);
    assertThat(result.err()).isEmpty();
    assertThat(result.out().lines())
        .startsWith(home.toRealPath().toString())
        .contains("-Drecallcheck.command=./rc")
        .endsWith("check", "two words", "*");
  }

  @Test
  void itBuildsAgainOnlyAfterAChange() throws Exception {
    installJava("21");
    script(tools.resolve("mvn"), BUILD);
    launch();
    launch();
    assertThat(Files.readAllLines(home.resolve("builds"))).hasSize(1);
    Path source = Files.createFile(project.resolve("src/main/New.java"));
    Files.setLastModifiedTime(source, FileTime.fromMillis(System.currentTimeMillis() + 60_000));
    launch();
    assertThat(Files.readAllLines(home.resolve("builds"))).hasSize(2);
  }

  @Test
  void itArchivesTheClassesOnceForEachBuildAndEachJava() throws Exception {
    String java =
        """
        case $* in
          -version) echo 'openjdk version "17"' >&2 ;;
          *Rehearsal*) echo >>"$HOME/rehearsals"; exit 1 ;;
          *) exit 3 ;;
        esac""";
    Files.createSymbolicLink(tools.resolve("java"), Path.of("java-a"));
    script(tools.resolve("java-a"), java);
    script(tools.resolve("java-b"), java);
    script(tools.resolve("mvn"), BUILD);
    launch();
    assertThat(launch().status()).isEqualTo(3);
    assertThat(Files.readAllLines(home.resolve("rehearsals"))).hasSize(1);

    Files.delete(tools.resolve("java"));
    Files.createSymbolicLink(tools.resolve("java"), Path.of("java-b"));
    launch();
    Files.delete(project.resolve("target/launcher/recallcheck.jar"));
    launch();
    assertThat(Files.readAllLines(home.resolve("rehearsals"))).hasSize(3);
  }

  @Test
  void eachMissingPieceIsExplained() throws Exception {
    assertFails("needs Java 17 or later, but found no java");
    installJava("1.8.0_402");
    assertFails("is older or broken");
    installJava("17.0.1");
    script(project.resolve("mvnw"), "echo 'cannot download'; exit 1");
    assertFails("cannot download\nrecallcheck: the build failed");
    script(tools.resolve("mvn"), "echo 'cannot find symbol'; exit 1");
    assertFails("cannot find symbol\nrecallcheck: the build failed");
  }
}
