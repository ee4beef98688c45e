package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.FileType;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.WholeFile;
import dev.recallcheck.internal.page.FindingPage;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Has a report, and the text and the page beside it, say whether the finding is known. */
final class KnownMark {
  private static final String NOTE = "Known, so it fails no check";

  private KnownMark() {}

  /** The text and the page are edited, since only a run could make them anew. */
  static void write(Report report, Path file) throws IOException {
    Reports.write(report, file);
    String reason = report.known();
    String note =
        reason == null ? null : NOTE + (reason.isBlank() ? "" : ": " + Show.visible(reason));
    edit(Reports.textOf(file), text -> noted(text, note));
    edit(Reports.pageOf(file), page -> FindingPage.noted(page, note));
  }

  private static void edit(Path file, UnaryOperator<String> change) throws IOException {
    if (Files.isRegularFile(file)) {
      WholeFile.write(file, change.apply(Documents.read(file, FileType.REPORT)));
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
