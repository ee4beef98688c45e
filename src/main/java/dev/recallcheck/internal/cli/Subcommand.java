package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.search.Search;
import dev.recallcheck.internal.search.Summary;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Spec;

/** A command of the command line, and where it writes. It returns its exit code. */
@Command(sortOptions = false)
abstract class Subcommand implements Callable<Integer> {
  private static final long LIVE_MILLIS = 200;
  private static final long LOGGED_MILLIS = 15_000;

  @Spec CommandLine.Model.@Nullable CommandSpec spec;

  void print(String text) {
    command().getOut().println(terminal().paint(text));
  }

  /** Runs a search, showing its progress, and concludes it even if it is interrupted. */
  int follow(Search search, OutputOptions output) {
    Summary summary;
    try (Progress progress = progress(search::progress)) {
      Consumer<Summary> onInterrupt =
          soFar -> {
            progress.close();
            conclude(soFar, output);
          };
      summary = search.run(onInterrupt);
    }
    return conclude(summary, output);
  }

  Progress progress(Supplier<String> line) {
    boolean live = terminal().live();
    return new Progress(command().getErr(), live, live ? LIVE_MILLIS : LOGGED_MILLIS, line);
  }

  private Terminal terminal() {
    return ((Main) command().getCommandSpec().root().userObject()).terminal;
  }

  /** For what is not a result, such as a server being installed. */
  void announce(String text) {
    command().getErr().println(text);
  }

  /** Prints the result of a check, writes its files, and returns its exit code. */
  int conclude(Summary summary, OutputOptions output) {
    print(output.json ? Json.line(summary.json()) : summary.text());
    if (output.json) {
      summary.findings().stream().filter(f -> f.file() == null).forEach(f -> announce(f.text()));
    }
    output.files().write(summary).ifPresent(output.json ? this::announce : this::print);
    return Main.exitCode(summary.status());
  }

  private CommandLine command() {
    return Objects.requireNonNull(spec).commandLine();
  }
}
