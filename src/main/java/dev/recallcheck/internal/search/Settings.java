package dev.recallcheck.internal.search;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.triage.ReplayHint;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * How a check searches. The first limit to be reached ends the search.
 *
 * @param name which saved reports are this check's own
 * @param time not counting start-up and the first shrink; null for no limit
 * @param scenarios null for no limit
 * @param first whether to stop at the first finding
 * @param faults the faults to generate, as far as they can happen
 * @param workers how many scenarios run at once, each on a server of its own
 * @param shard the share of the scenarios to run; null for all
 * @param histories where to save the history of every run; null for nowhere
 */
public record Settings(
    String name,
    long seed,
    SearchMode mode,
    @Nullable Duration time,
    @Nullable Integer scenarios,
    boolean first,
    Set<Fault> faults,
    Path reports,
    ReplayHint hint,
    int workers,
    @Nullable Shard shard,
    @Nullable Path histories) {
  private static final int MOST_WORKERS = 64;

  public Settings {
    name = Secrets.hideMarked(name);
    if (workers < 1 || workers > MOST_WORKERS) {
      throw new SetupException(
          "the number of workers must be from 1 to " + MOST_WORKERS + ", not " + workers);
    }
    if (scenarios != null && scenarios < 1) {
      throw new SetupException("the number of scenarios must be at least 1, not " + scenarios);
    }
    if (time != null && (time.isNegative() || time.isZero())) {
      throw new SetupException("the time to search must be more than zero");
    }
    if (Files.exists(reports) && !Files.isDirectory(reports)) {
      throw new SetupException(
          "the folder for reports, " + Show.visible(reports.toString()) + ", is a file");
    }
  }

  /** Short, so that it is easy to type again. */
  public static long randomSeed() {
    return ThreadLocalRandom.current().nextInt(1_000_000);
  }
}
