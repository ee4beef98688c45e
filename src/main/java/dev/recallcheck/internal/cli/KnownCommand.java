package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code recallcheck known}. */
@Command(
    name = "known",
    description = "Mark findings as known, so that a check fails only on new ones.",
    sortOptions = false,
    footer =
        "%nExample:%n  recallcheck known shrink-reports/leak-91c4.json --reason 'told upstream'")
final class KnownCommand implements Runnable {
  @Parameters(arity = "1..*", paramLabel = "REPORT", description = "A report's JSON file.")
  List<Path> files = List.of();

  @Option(names = "--reason", paramLabel = "TEXT", description = "Why it is accepted for now.")
  @Nullable String reason;

  @Option(
      names = "--remove",
      description = "Take the mark off: the report is a regression test again.")
  boolean remove;

  @Mixin Console console = new Console();

  @Override
  public void run() {
    if (remove && reason != null) {
      throw new SetupException("--remove takes no --reason");
    }
    Map<Path, Report> reports = new LinkedHashMap<>();
    files.forEach(file -> reports.put(file, Reports.load(file)));
    reports.forEach(this::mark);
  }

  private void mark(Path file, Report report) {
    String shown = Show.visible(file.toString());
    String kept = Objects.requireNonNullElse(report.known(), "");
    try {
      KnownMark.write(
          report.withKnown(remove ? null : Objects.requireNonNullElse(reason, kept)), file);
    } catch (IOException e) {
      throw new SetupException("cannot write " + shown + ": " + Show.visible(Reasons.of(e)), e);
    }
    console.print(shown + (remove ? " is a regression test" : " is marked as known"));
  }
}
