package dev.recallcheck.internal.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.model.Words;
import dev.recallcheck.internal.run.Subject;
import dev.recallcheck.internal.server.ServerKind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** Reports to and from their files. */
public final class Reports {
  private static final String FORMAT = "recallcheck-report";
  private static final int VERSION = 1;
  private static final String KNOWN = "  Known, so it fails no check";
  private static final String[] KEYS = {
    "format",
    "version",
    "known",
    "check",
    "server",
    "persistent",
    "topology",
    "contract",
    "anomaly",
    "summary",
    "steps",
    "replays",
    "reproduced",
    "origin",
    "scenario"
  };

  private Reports() {}

  public static Report load(Path file) {
    return read(
        Documents.json(Documents.read(file, Content.REPORT), file.toString(), Content.REPORT));
  }

  public static Report read(Node root) {
    if (root.isMap()
        && root.entry("scenario").isPresent()
        && (root.entry("format").isEmpty() || root.entry("version").isEmpty())) {
      // The missing key may only be misspelt.
      root.only(KEYS);
    }
    if (!root.isMap()
        || root.optional("format").filter(n -> FORMAT.equalsIgnoreCase(n.text())).isEmpty()) {
      throw root.error("this is not a shrink report: it lacks \"format\": \"" + FORMAT + "\"");
    }
    requireVersion(root, "report", VERSION);
    root.only(KEYS);
    Contract contract = ContractReader.read(root.required("contract"));
    Node origin = root.required("origin").only("seed", "scenario", "steps");
    return new Report(
        root.required("check").text(),
        root.required("server").choice(ServerKind.class),
        root.required("persistent").bool(),
        root.required("topology").choice(Subject.Topology.class),
        contract,
        root.required("anomaly").choice(Anomaly.class),
        root.required("summary").text(),
        root.required("steps").atLeast(0),
        root.required("replays").atLeast(0),
        root.required("reproduced").atLeast(0),
        new Report.Origin(
            origin.required("seed").whole(Long.MIN_VALUE, Long.MAX_VALUE),
            origin.required("scenario").atLeast(0),
            origin.required("steps").atLeast(0)),
        ScenarioJson.read(root.required("scenario"), contract.memory()),
        root.optional("known").flatMap(Reports::reason).orElse(null));
  }

  private static Optional<String> reason(Node known) {
    return known.value() instanceof Boolean marked
        ? Optional.of("").filter(reason -> marked)
        : Optional.of(known.text());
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
            .forEach(file -> reports.put(file, load(file)));
      } catch (IOException e) {
        throw new SetupException("cannot list the reports in " + folder + ": " + e, e);
      }
    }
    return reports;
  }

  /** Other JSON files may share the folder, but a damaged report must not be passed over. */
  private static boolean mayBeReport(Path file) {
    String name = String.valueOf(file.getFileName());
    try {
      return Stream.of(Anomaly.values()).anyMatch(each -> name.startsWith(Words.of(each) + "-"))
          || Documents.read(file, Content.REPORT).toLowerCase(Locale.ROOT).contains(FORMAT);
    } catch (SetupException notText) {
      return false;
    }
  }

  public static ObjectNode toJson(Report report) {
    ObjectNode json = Json.object().put("format", FORMAT).put("version", VERSION);
    if (report.known() != null) {
      json.put("known", report.known());
    }
    json.put("check", report.check())
        .put("server", Words.of(report.server()))
        .put("persistent", report.persistent())
        .put("topology", Words.of(report.topology()));
    json.set("contract", Contracts.toJson(report.contract()));
    json.put("anomaly", Words.of(report.anomaly()))
        .put("summary", report.summary())
        .put("steps", report.steps())
        .put("replays", report.replays())
        .put("reproduced", report.reproduced());
    json.set("origin", Json.tree(report.origin()));
    return json.set("scenario", ScenarioJson.write(report.scenario()));
  }

  /** The file for a report. One case always gets one name, and never the name of another case. */
  public static Path place(Report report, Path folder) {
    String identity = identity(report);
    String hash =
        UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8))
            .toString()
            .replace("-", "");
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
        toJson(report).retain("check", "server", "persistent", "topology", "contract", "scenario"));
  }

  private static boolean holds(Path file, String identity) {
    try {
      return identity(load(file)).equals(identity);
    } catch (SetupException somethingElse) {
      return false;
    }
  }

  /** Writes the report, and beside it its text and its page. */
  public static void save(Report report, String text, String page, Path file) throws IOException {
    WholeFile.write(file, Json.document(toJson(report)));
    WholeFile.write(beside(file, ".txt"), text + "\n");
    WholeFile.write(beside(file, ".html"), page);
  }

  /** Deletes what {@link #save} wrote. */
  public static void delete(Path file) throws IOException {
    for (Path each : List.of(file, beside(file, ".txt"), beside(file, ".html"))) {
      Files.deleteIfExists(each);
    }
  }

  private static Path beside(Path file, String ending) {
    return Path.of(file.toString().replaceFirst("(?i)\\.json$", "") + ending);
  }

  /** Writes a report whose mark has changed, and has the text beside it say so, if there is one. */
  public static void remark(Report report, Path file) throws IOException {
    WholeFile.write(file, Json.document(toJson(report)));
    Path text = beside(file, ".txt");
    if (Files.isRegularFile(text)) {
      List<String> lines = new ArrayList<>(Documents.read(text, Content.REPORT).lines().toList());
      lines.removeIf(line -> line.startsWith(KNOWN));
      String reason = report.known();
      if (reason != null) {
        lines.add(
            Math.min(2, lines.size()),
            KNOWN + (reason.isBlank() ? "" : ": " + Show.visible(reason)));
      }
      WholeFile.write(text, String.join("\n", lines) + "\n");
    }
  }

  /** Refuses a file that a later RecallCheck wrote. */
  static void requireVersion(Node root, String what, int newest) {
    Node version = root.required("version");
    if (version.atLeast(1) > newest) {
      throw version.error(
          "the "
              + what
              + " has format version "
              + version.text()
              + ", and this RecallCheck reads up to "
              + newest
              + "; upgrade it");
    }
  }
}
