package dev.recallcheck.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.report.Reports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The formats that users keep, each with its saved samples. */
enum Format {
  CONTRACT,
  REPORT,
  HISTORY;

  static final Path SAMPLES = Path.of("src/test/resources/formats");
  static final ObjectMapper JSON = new ObjectMapper();
  private static final ObjectMapper YAML = new YAMLMapper();

  static Format of(Path file) {
    String name = file.toString();
    return name.endsWith(".yaml") ? CONTRACT : name.endsWith(".jsonl") ? HISTORY : REPORT;
  }

  /** The samples of every version. Add to them; never change one. */
  static List<Path> samples() {
    try (Stream<Path> files = Files.walk(SAMPLES)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What a parser that is not ours makes of a file: one value, or one for each line. */
  static List<JsonNode> values(Path file) throws IOException {
    return (of(file) == CONTRACT ? YAML : JSON)
        .readerFor(JsonNode.class)
        .<JsonNode>readValues(Files.readString(file, UTF_8))
        .readAll();
  }

  static String text(List<JsonNode> values) {
    return values.stream().map(Json::line).collect(Collectors.joining("\n"));
  }

  Path schema() {
    return Path.of("schemas", name().toLowerCase(Locale.ROOT) + ".schema.json");
  }

  /** What RecallCheck makes of a file. */
  Object load(Path file) {
    return switch (this) {
      case CONTRACT -> Contracts.load(file);
      case REPORT -> Reports.load(file);
      case HISTORY -> Histories.read(file, null, null).history();
    };
  }

  /** Opens a file, and writes what it holds to another. */
  Path copy(Path file, Path to) throws IOException {
    switch (this) {
      case CONTRACT -> Files.writeString(to, Json.line(Contracts.toJson(Contracts.load(file))));
      case REPORT -> Reports.write(Reports.load(file), to);
      case HISTORY -> Histories.write(Histories.read(file, null, null).history(), to);
    }
    return to;
  }
}
