package dev.recallcheck.internal.launch;

import static dev.recallcheck.internal.launch.ServerFixtures.script;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a copy of the wrapper on a mirror in a folder, with a script in place of Maven. */
class MavenWrapperTest {
  private static final String ARCHIVE = "org/apache/maven/apache-maven-1-bin.tar.gz";

  @TempDir Path home;
  private Path archive;

  private record Result(int status, String out, String err) {}

  @BeforeEach
  void makeProjectAndMirror() throws Exception {
    archive = home.resolve("mirror").resolve(ARCHIVE);
    Files.createDirectories(archive.getParent());
    Path bin = Files.createDirectories(home.resolve("apache-maven-1/bin"));
    script(bin.resolve("mvn"), "printf '%s\\n' \"$@\"; exit 3");
    assertThat(run("tar", "-czf", archive.toString(), "apache-maven-1").status()).isZero();
    byte[] sum = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(archive));
    Path settings = Files.createDirectories(home.resolve("my project/.mvn/wrapper"));
    Files.write(
        settings.resolve("maven-wrapper.properties"),
        List.of(
            "distributionUrl=file:///nowhere/" + ARCHIVE,
            "distributionSha256Sum=" + HexFormat.of().formatHex(sum)));
    script(home.resolve("my project/mvnw"), Files.readString(Path.of("mvnw")));
  }

  private Result run(String... command) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
    builder.environment().put("MAVEN_USER_HOME", home.resolve("my m2").toString());
    builder.environment().put("MVNW_REPOURL", home.resolve("mirror").toUri().toString());
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Result(process.waitFor(), out, err);
  }

  @Test
  void itDownloadsOnceAndPassesOnTheArgumentsAndTheExitCode() throws Exception {
    assertThat(run("my project/mvnw", "a b", "c").out()).isEqualTo("a b\nc\n");
    Files.delete(archive);
    assertThat(run("my project/mvnw", "d")).isEqualTo(new Result(3, "d\n", ""));
  }

  @Test
  void anotherArchiveIsNeitherRunNorKept() throws Exception {
    Files.writeString(archive, "another");
    Result result = run("my project/mvnw");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("has the SHA-256");
    assertThat(run("find", "my m2", "-type", "f").out()).isEmpty();
  }

  @Test
  void aFailedDownloadSaysHowToNameAMirror() throws Exception {
    Files.delete(archive);
    Result result = run("my project/mvnw");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("cannot download apache-maven-1", "MVNW_REPOURL");
  }
}
