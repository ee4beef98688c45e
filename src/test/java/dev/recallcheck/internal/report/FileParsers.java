package dev.recallcheck.internal.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.fuzz.Fuzzer;
import dev.recallcheck.fuzz.Parser;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.files.ContractReader;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.files.HistoryFile;
import dev.recallcheck.internal.files.HistoryReader;
import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.FileType;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.JsonText;
import dev.recallcheck.internal.format.MeteredText;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.search.Verification;
import java.io.EOFException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The readers of contracts, reports and histories, for the fuzzer. */
public final class FileParsers {
  private static final String FILE = "file";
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

  /** Reads a file, and returns the checks of what it held. Only the reading may refuse. */
  private interface Reader {
    Runnable read(MeteredText text) throws IOException;
  }

  public static List<Parser> all() {
    return List.of(
        parser("contracts", Format.CONTRACT, FileParsers::contract),
        parser("reports", Format.REPORT, FileParsers::report),
        parser("histories", Format.HISTORY, FileParsers::history));
  }

  private static Parser parser(String name, Format format, Reader reader) {
    return new Parser(
        name,
        Format.samples().stream()
            .filter(f -> Format.of(f) == format)
            .map(FileParsers::bytes)
            .toList(),
        WORDS,
        (input, random) -> {
          Optional<Runnable> checks = Optional.empty();
          try (var text =
              new MeteredText(
                  Fuzzer.inPieces(input, 1 << random.nextInt(12), random), Integer.MAX_VALUE)) {
            checks = Optional.of(reader.read(text));
          } catch (CharacterCodingException | EOFException notText) {
            assertThat(input).as("ASCII is text").containsPattern("[^\\x01-\\x7f]");
          } catch (SetupException refused) {
            String message = refused.getMessage();
            assertThat(message)
                .startsWith(FILE)
                .isEqualTo(Show.visible(message))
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

  private static String whole(MeteredText text) throws IOException {
    StringWriter whole = new StringWriter();
    text.transferTo(whole);
    return whole.toString();
  }

  private static Runnable contract(MeteredText text) throws IOException {
    Contract contract = Contracts.parse(whole(text), FILE);
    return () ->
        assertThat(ContractReader.read(json(Json.line(Contracts.toJson(contract)))))
            .isEqualTo(contract);
  }

  private static Runnable report(MeteredText text) throws IOException {
    Report report = ReportJson.read(json(whole(text)));
    return () ->
        assertThat(ReportJson.read(json(Json.document(ReportJson.write(report)))))
            .isEqualTo(report);
  }

  private static Node json(String text) {
    return Documents.json(text, FILE, FileType.REPORT);
  }

  private static Runnable history(MeteredText text) throws IOException {
    HistoryReader reader = new HistoryReader(null);
    JsonText.each(text, FILE, FileType.HISTORY, reader::add);
    HistoryFile history = reader.finish(FILE, null);
    return () ->
        assertThat(new Verification(history).text(FILE))
            .containsPattern("^file: (pass|fail|inconclusive)");
  }
}
