package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.FileType;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.results.Merge;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code recallcheck merge}. */
@Command(
    name = "merge",
    description = "Join the results of a check's shards, with each bug once.",
    footer = "%nExample:%n  recallcheck merge shard-1 shard-2 --out shrink-reports")
final class MergeCommand extends Subcommand {
  /** A log has standard error mixed in, and may begin each line with a time or a job's name. */
  private static final Pattern LOGGED = Pattern.compile("(?is)[^{]*+(\\{\\s*\"verdict\".*)");

  @Parameters(
      arity = "1..*",
      paramLabel = "RESULT",
      description =
          "A shard's --out folder, a folder above several, or a file with what shards printed under --json.")
  List<Path> inputs = List.of();

  @Mixin OutputOptions output = new OutputOptions();

  @Override
  public Integer call() {
    output.files().prepare(null);
    List<Node> results = inputs.stream().flatMap(MergeCommand::results).toList();
    return conclude(Merge.of(results, output.reports), output);
  }

  private static Stream<Node> results(Path input) {
    List<Node> results = files(input).stream().flatMap(MergeCommand::read).toList();
    if (results.isEmpty()) {
      throw new SetupException(Show.visible(input + " holds no result of a check with --shard"));
    }
    return results.stream();
  }

  private static List<Path> files(Path input) {
    if (!Files.isDirectory(input)) {
      return List.of(input);
    }
    try (Stream<Path> files = Files.walk(input, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> String.valueOf(file.getFileName()).matches("shard-\\d+-of-\\d+\\.jsonl"))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new SetupException(Show.visible("cannot list " + input + ": " + Reasons.of(e)), e);
    }
  }

  /** The results in a JSON file, however a tool has laid it out, or else in a job's log. */
  private static Stream<Node> read(Path file) {
    String text = Documents.read(file, FileType.RESULT);
    List<Node> results;
    try {
      results = Documents.items(text, file.toString(), FileType.RESULT);
    } catch (SetupException notJson) {
      results = inLog(text, file);
      if (results.isEmpty() && text.stripLeading().startsWith("{")) {
        throw notJson;
      }
    }
    return results.stream().filter(node -> node.isMap() && node.entry("verdict").isPresent());
  }

  private static List<Node> inLog(String log, Path file) {
    List<Node> results = new ArrayList<>();
    Iterator<String> lines = log.lines().iterator();
    for (int number = 1; lines.hasNext(); number++) {
      Matcher line = LOGGED.matcher(lines.next());
      if (line.matches()) {
        results.add(Documents.jsonLine(line.group(1), file.toString(), number, FileType.RESULT));
      }
    }
    return results;
  }
}
