package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.engine.Merge;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.report.Documents;
import dev.recallcheck.internal.report.Node;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code recallcheck merge}. */
@Command(
    name = "merge",
    description = "Join the results of a check's shards, with each bug once.",
    sortOptions = false,
    footer = "%nExample: recallcheck merge shard-1 shard-2 --out shrink-reports")
final class MergeCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "RESULT",
      description =
          "A shard's --out folder, a folder above several, or a file with what shards printed under --json.")
  List<Path> inputs = List.of();

  @Mixin OutputOptions output = new OutputOptions();

  @Mixin Console console = new Console();

  @Override
  public Integer call() {
    return console.conclude(
        Merge.of(inputs.stream().flatMap(MergeCommand::results).toList(), output.files().reports()),
        output);
  }

  private static Stream<Node> results(Path input) {
    List<Node> results = files(input).stream().flatMap(MergeCommand::lines).toList();
    if (results.isEmpty()) {
      throw new SetupException(Show.visible(input + " holds no result of a check with --shard"));
    }
    return results.stream();
  }

  private static List<Path> files(Path input) {
    if (!Files.isDirectory(input)) {
      return List.of(input);
    }
    try (Stream<Path> files = Files.walk(input, java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> String.valueOf(file.getFileName()).matches("shard-\\d+-of-\\d+\\.jsonl"))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new SetupException(Show.visible("cannot list " + input + ": " + e), e);
    }
  }

  /** A job's log has its standard error mixed in. */
  private static Stream<Node> lines(Path file) {
    List<String> lines = Documents.read(file, "result").lines().toList();
    return IntStream.range(0, lines.size())
        .filter(i -> lines.get(i).stripLeading().startsWith("{\"verdict\""))
        .mapToObj(i -> Documents.jsonLine(lines.get(i), file.toString(), i + 1, "result"));
  }
}
