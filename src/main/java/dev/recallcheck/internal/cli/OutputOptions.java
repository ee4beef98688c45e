package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.results.ResultFiles;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where the result of a check goes. */
final class OutputOptions {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where reports go. Default: shrink-reports.")
  Path reports = Path.of("shrink-reports");

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write the result as a page. Default: with the reports, if there are findings.")
  @Nullable Path html;

  @Option(names = "--junit", paramLabel = "FILE", description = "Write the result as JUnit XML.")
  @Nullable Path junit;

  @Option(names = "--json", description = "Print one line of JSON.")
  boolean json;

  ResultFiles files() {
    return new ResultFiles(reports, html, junit);
  }
}
