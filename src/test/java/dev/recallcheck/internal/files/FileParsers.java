package dev.recallcheck.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.fuzz.Parser;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.cli.Verification;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The readers of contracts, reports and histories, for the fuzzer. */
public final class FileParsers {
  private static final Path FILE = scratchFile();
  private static final List<String> WORDS =
      List.of(
          "null",
          "[]",
          "{}",
          "true",
          "\"\"",
          "none",
          "\"",
          "[",
          "{",
          ",",
          ": ",
          "\n",
          "- ",
          "&a ",
          "*a",
          "!!set ",
          "? ",
          "|",
          "---\n",
          "%",
          "#",
          "\\U99999999",
          "\\ud800",
          "\\u001b",
          "\u00f0\u009f\u0098\u0080");

  private FileParsers() {}

  public static List<Parser> all() {
    return List.of(
        parser("contracts", Format.CONTRACT, FileParsers::contract),
        parser("reports", Format.REPORT, FileParsers::report),
        parser("histories", Format.HISTORY, FileParsers::history));
  }

  /** The reader returns the checks of what the file held. Only the reading may refuse. */
  private static Parser parser(String name, Format format, Function<Path, Runnable> reader) {
    return new Parser(
        name,
        Format.samples().stream()
            .filter(f -> Format.of(f) == format)
            .map(FileParsers::bytes)
            .toList(),
        WORDS,
        (input, random) -> {
          Optional<Runnable> checks = Optional.empty();
          Files.writeString(FILE, input, ISO_8859_1);
          try {
            checks = Optional.of(reader.apply(FILE));
          } catch (SetupException refused) {
            String message = refused.getMessage();
            assertThat(message)
                .contains(FILE.toString())
                .isEqualTo(Show.visible(message))
                .doesNotContain("Feature", "Constraints", "Exception", "jackson", "snakeyaml")
                .hasSizeLessThan(2000);
          }
          checks.ifPresent(Runnable::run);
          return checks.isPresent();
        });
  }

  private static String bytes(Path sample) {
    try {
      return Files.readString(sample, ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path scratchFile() {
    try {
      Path file = Files.createTempFile("fuzzed", "");
      file.toFile().deleteOnExit();
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Runnable contract(Path file) {
    Contract contract = Contracts.load(file);
    return () -> assertThat(Contracts.load(copy(Format.CONTRACT))).isEqualTo(contract);
  }

  private static Runnable report(Path file) {
    Report report = Reports.load(file);
    return () -> assertThat(Reports.load(copy(Format.REPORT))).isEqualTo(report);
  }

  private static Path copy(Format format) {
    try {
      return format.copy(FILE, FILE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Runnable history(Path file) {
    HistoryFile history = Histories.read(file, null, null);
    return () ->
        assertThat(new Verification(history, 1, stage -> {}).text("file"))
            .containsPattern("^file: (pass|fail|inconclusive)");
  }
}
