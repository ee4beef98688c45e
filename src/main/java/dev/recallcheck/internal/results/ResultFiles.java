package dev.recallcheck.internal.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.AtomicFile;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.search.Shard;
import dev.recallcheck.internal.search.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that tell of a whole check.
 *
 * @param html where its page goes; null for the reports' folder, and then only while it has
 *     findings
 * @param junit where its JUnit XML goes; null for nowhere
 */
public record ResultFiles(Path reports, @Nullable Path html, @Nullable Path junit) {
  private static final int LONGEST_NAME = 48;

  /**
   * Comes before all else that can fail. It deletes the results of an earlier run, which would
   * stand for this one if it left none.
   */
  public void prepare(@Nullable Shard shard) {
    List<Path> named = Stream.concat(Stream.ofNullable(html), Stream.ofNullable(junit)).toList();
    Stream<Path> result = Stream.ofNullable(shard).map(each -> each.resultIn(reports));
    Stream.concat(result, named.stream()).forEach(ResultFiles::delete);
    for (Path file : named) {
      if (Files.isDirectory(file)) {
        throw new SetupException(Show.visible(file + " is a folder; name a file in it"));
      }
    }
    if (html != null && html.equals(junit) && !Files.exists(html)) {
      throw new SetupException(Show.visible("the page and the XML cannot both go to " + html));
    }
  }

  private static void delete(Path file) {
    try {
      AtomicFile.delete(file);
    } catch (IOException e) {
      throw new SetupException(
          Show.visible("cannot delete the old result " + file + ": " + Reasons.of(e)), e);
    }
  }

  /**
   * Writes them, and returns a line that says where the page is, if there is one.
   *
   * @throws SetupException if a file that the user named cannot be written
   */
  public Optional<String> write(Summary summary) {
    if (junit != null) {
      writeNamed(junit, JunitXml.of(summary));
    }
    if (html != null) {
      writeNamed(html, SummaryPage.of(summary));
    }
    return Optional.ofNullable(html)
        .or(() -> keepOwnPage(summary))
        .map(page -> "  as a page: " + Show.visible(page.toString()));
  }

  private static void writeNamed(Path file, String content) {
    try {
      AtomicFile.write(file, content);
    } catch (IOException e) {
      throw new SetupException(Show.visible("cannot write " + file + ": " + Reasons.of(e)), e);
    }
  }

  /** A shard has none, since its merge gives the page of the whole. */
  private Optional<Path> keepOwnPage(Summary summary) {
    Path page = reports.resolve(pageName(summary.name()));
    try {
      if (summary.shard() == null && summary.status() == Status.FAIL) {
        AtomicFile.write(page, SummaryPage.of(summary));
        return Optional.of(page);
      }
      if (summary.shard() == null && summary.status() == Status.PASS) {
        Files.deleteIfExists(page);
      }
    } catch (IOException ignored) {
      // Nobody asked for it, and each finding says already that the folder cannot be written.
    }
    return Optional.empty();
  }

  /** The end of a name tells checks apart best, and the hash does the rest. */
  private static String pageName(String check) {
    String plain = check.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    String end = plain.substring(Math.max(0, plain.length() - LONGEST_NAME));
    String hash = UUID.nameUUIDFromBytes(check.getBytes(UTF_8)).toString().substring(0, 6);
    return ("check-" + end + "-" + hash).replaceAll("-+", "-") + ".html";
  }
}
