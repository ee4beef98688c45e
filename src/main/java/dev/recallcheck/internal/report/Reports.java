package dev.recallcheck.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.format.AtomicFile;
import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.FileType;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** Reports to and from their files. */
public final class Reports {
  private Reports() {}

  public static Report load(Path file) {
    return ReportJson.read(json(file));
  }

  private static Node json(Path file) {
    return Documents.json(Documents.read(file, FileType.REPORT), file.toString(), FileType.REPORT);
  }

  /** The reports in a folder, by file name; none if it does not exist. */
  public static Map<Path, Report> loadAll(Path folder) {
    Map<Path, Report> reports = new TreeMap<>();
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files = Files.list(folder)) {
        files
            .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".json"))
            // Editors and macOS leave hidden companions, such as ._a.json, beside a file.
            .filter(file -> !String.valueOf(file.getFileName()).startsWith("."))
            .filter(Reports::mayBeReport)
            .forEach(file -> loadUnlessGone(file, reports));
      } catch (IOException | UncheckedIOException e) {
        throw new SetupException(
            Show.visible("cannot list the reports in " + folder + ": " + Reasons.of(e)), e);
      }
    }
    return reports;
  }

  /** A check that runs beside this one deletes a report once it has found a simpler case. */
  private static void loadUnlessGone(Path file, Map<Path, Report> reports) {
    try {
      reports.put(file, load(file));
    } catch (SetupException e) {
      if (!(e.getCause() instanceof NoSuchFileException) || Files.isSymbolicLink(file)) {
        throw e;
      }
    }
  }

  /** Other JSON files may share the folder, but a damaged report must not be passed over. */
  private static boolean mayBeReport(Path file) {
    String name = String.valueOf(file.getFileName());
    try {
      return Stream.of(Anomaly.values()).anyMatch(each -> name.startsWith(Words.of(each) + "-"))
          || Documents.read(file, FileType.REPORT)
              .toLowerCase(Locale.ROOT)
              .contains(ReportJson.FORMAT);
    } catch (SetupException unreadable) {
      return false;
    }
  }

  /** The file for a report. One case always gets one name, and never the name of another case. */
  public static Path place(Report report, Path folder) {
    String identity = identity(report);
    String hash = UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString().replace("-", "");
    for (int length = 4; ; length += 4) {
      Path file =
          folder.resolve(Words.of(report.anomaly()) + "-" + hash.substring(0, length) + ".json");
      if (length == hash.length() || !Files.exists(file) || holds(file, identity)) {
        return file;
      }
    }
  }

  private static String identity(Report report) {
    return Json.canonical(
        ReportJson.write(report)
            .retain(
                "check", "server", "persistent", "topology", "contract", "invariant", "scenario"));
  }

  private static boolean holds(Path file, String identity) {
    try {
      // A known case that now fails in another way is another finding, and the mark must stay.
      Report there = load(file);
      return there.known() == null && identity(there).equals(identity);
    } catch (SetupException somethingElse) {
      return false;
    }
  }

  /**
   * Writes the report, and beside it its text and its page as far as there is room.
   *
   * @throws IOException if the report itself cannot be written
   */
  public static void save(Report report, String text, String page, Path file) throws IOException {
    write(report, file);
    try {
      AtomicFile.write(textOf(file), text + "\n");
      AtomicFile.write(pageOf(file), page);
    } catch (IOException ignored) {
      // The report replays without them, and its text is printed anyway.
    }
  }

  /** Writes the report alone. A {@code $schema} that the user has put into the file stays. */
  public static void write(Report report, Path file) throws IOException {
    ObjectNode json = Json.object();
    try {
      if (Files.isRegularFile(file)) {
        json(file).optional(Node.SCHEMA).ifPresent(url -> json.put(Node.SCHEMA, url.string()));
      }
    } catch (SetupException ignored) {
      // What is there is no report, so nothing of it is kept.
    }
    AtomicFile.write(file, Json.document(json.setAll(ReportJson.write(report))));
  }

  /** Deletes what {@link #save} wrote. */
  public static void delete(Path file) throws IOException {
    for (Path each : List.of(file, textOf(file), pageOf(file))) {
      Files.deleteIfExists(each);
    }
  }

  public static Path textOf(Path file) {
    return beside(file, ".txt");
  }

  public static Path pageOf(Path file) {
    return beside(file, ".html");
  }

  private static Path beside(Path file, String ending) {
    return Path.of(file.toString().replaceFirst("(?i)\\.json$", "") + ending);
  }
}
