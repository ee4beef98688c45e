package dev.recallcheck.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.Commands;
import dev.recallcheck.Commands.Ran;
import dev.recallcheck.internal.report.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A finding is never lost to the place where its files go. */
@Timeout(300)
class DiskTest {
  @TempDir Path folder;

  private String[] check(Path reports, String... more) throws IOException {
    return Stream.concat(
            Stream.of(
                "check",
                "--exec",
                LeakyChild.command(folder),
                "--server",
                "none",
                "--seed",
                "1",
                "--first",
                "--out",
                reports.toString()),
            Stream.of(more))
        .toArray(String[]::new);
  }

  /** A write past so many blocks of 512 bytes fails, as on a full disk. All is in {@code out}. */
  private static Ran withRoomFor(int blocks, String... args) throws Exception {
    ProcessBuilder jvm = Commands.inNewJvm(args).redirectErrorStream(true);
    jvm.command().add(1, "-XX:-UsePerfData");
    jvm.command().addAll(0, List.of("sh", "-c", "ulimit -f " + blocks + "; exec \"$@\"", "sh"));
    return Commands.run(jvm);
  }

  @Test
  void aFullDiskStillPrintsTheFindingAndLeavesNoPartOfAFile() throws Exception {
    Path reports = folder.resolve("reports");

    Ran ran = withRoomFor(1, check(reports));

    assertThat(ran.out())
        .contains("leak: ", "history(", "The report could not be saved")
        .doesNotContain("Replay: ");
    assertThat(ran.exit()).isEqualTo(1);
    assertThat(reports).isEmptyDirectory();
  }

  @Test
  void aReportForWhosePageThereIsNoRoomIsSavedAndSaidToBe() throws Exception {
    Path reports = folder.resolve("reports");

    Ran ran = withRoomFor(6, check(reports));

    assertThat(ran.out()).contains("leak: ", "Replay: ").doesNotContain("could not be saved");
    assertThat(Reports.loadAll(reports)).hasSize(1);
    assertThat(reports.toFile().list())
        .hasSize(2)
        .allMatch(name -> name.matches(".*\\.(json|txt)"));
  }

  @Test
  void aFolderThatCannotBeMadeStillPrintsTheFindingEvenBesideJson() throws IOException {
    Path blocked = Files.createFile(folder.resolve("file")).resolve("reports");

    Ran plain = Commands.run(check(blocked));
    Ran json = Commands.run(check(blocked, "--json"));

    assertThat(List.of(plain.out(), json.err()))
        .allSatisfy(
            text ->
                assertThat(text).contains("leak: ", "history(", "The report could not be saved"));
    assertThat(json.json().at("/findings/0/report").isNull()).isTrue();
    assertThat(List.of(plain.exit(), json.exit())).containsOnly(1);
  }

  @Test
  void checksThatShareAFolderLeaveEachCaseWholeAndOnce() throws IOException {
    Path reports = folder.resolve("reports");
    List<String[]> lines =
        List.of(
            check(reports, "--name", "a"),
            check(reports, "--name", "a"),
            check(reports, "--name", "b"));

    List<CompletableFuture<Ran>> checks =
        lines.stream()
            .map(
                line ->
                    CompletableFuture.supplyAsync(
                        () -> Commands.run(line), task -> new Thread(task).start()))
            .toList();

    assertThat(checks)
        .extracting(CompletableFuture::join)
        .allSatisfy(ran -> assertThat(ran.out()).as(ran.err()).contains("Replay: ", "as a page: "));
    assertThat(Reports.loadAll(reports).values())
        .extracting(report -> report.check())
        .containsExactlyInAnyOrder("a", "b");
    assertThat(reports.toFile().listFiles())
        .hasSize(8)
        .filteredOn(file -> file.getName().endsWith(".html"))
        .hasSize(4)
        .allSatisfy(page -> assertThat(page).content(UTF_8).endsWith("</html>\n"));
  }

  @Test
  void aResultMayGoIntoAPipeOrToStandardOutput() throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    Process reader = new ProcessBuilder("cat", pipe.toString()).start();
    try {
      Ran ran =
          withRoomFor(
              1000,
              check(folder.resolve("reports"), "--junit", pipe.toString(), "--html", "/dev/fd/1"));

      assertThat(ran.out()).contains("<!DOCTYPE html>");
      assertThat(Files.isRegularFile(pipe)).isFalse();
      assertThat(reader.getInputStream()).asString(UTF_8).contains("<failure");
    } finally {
      reader.destroy();
    }
  }
}
