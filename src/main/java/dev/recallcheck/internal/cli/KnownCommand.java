package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.AtomicFile;
import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.FileType;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.page.FindingPage;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code recallcheck known}. */
@Command(
    name = "known",
    description = "Mark findings as known, so that a check fails only on new ones.",
    footer =
        "%nExample:%n  recallcheck known shrink-reports/leak-91c4.json --reason 'told upstream'")
final class KnownCommand extends Subcommand {
  private static final String NOTE = "Known, so it fails no check";

  @Parameters(arity = "1..*", paramLabel = "REPORT", description = "A report's JSON file.")
  List<Path> files = List.of();

  @Option(names = "--reason", paramLabel = "TEXT", description = "Why it is accepted for now.")
  @Nullable String reason;

  @Option(
      names = "--remove",
      description = "Take the mark off: the report is a regression test again.")
  boolean remove;

  @Override
  public Integer call() {
    if (remove && reason != null) {
      throw new SetupException("--remove takes no --reason");
    }
    Map<Path, Report> reports = new LinkedHashMap<>();
    files.forEach(file -> reports.put(file, Reports.load(file)));
    reports.forEach(this::mark);
    return 0;
  }

  private void mark(Path file, Report report) {
    String shown = Show.visible(file.toString());
    String kept = Objects.requireNonNullElse(report.known(), "");
    String why = remove ? null : Objects.requireNonNullElse(reason, kept);
    String note = why == null ? null : NOTE + (why.isBlank() ? "" : ": " + Show.visible(why));
    try {
      Reports.write(report.withKnown(why), file);
      // The text and the page are edited, since only a run could make them anew.
      edit(Reports.textOf(file), text -> noted(text, note));
      edit(Reports.pageOf(file), page -> FindingPage.noted(page, note));
    } catch (IOException e) {
      throw new SetupException("cannot write " + shown + ": " + Show.visible(Reasons.of(e)), e);
    }
    print(shown + (remove ? " is a regression test" : " is marked as known"));
  }

  private static void edit(Path file, UnaryOperator<String> change) throws IOException {
    if (Files.isRegularFile(file)) {
      AtomicFile.write(file, change.apply(Documents.read(file, FileType.REPORT)));
    }
  }

  private static String noted(String text, @Nullable String note) {
    List<String> lines = new ArrayList<>(text.lines().toList());
    lines.removeIf(line -> line.startsWith("  " + NOTE));
    if (note != null) {
      lines.add(Math.min(2, lines.size()), "  " + note);
    }
    return String.join("\n", lines) + "\n";
  }
}
