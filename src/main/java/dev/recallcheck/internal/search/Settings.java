package dev.recallcheck.internal.search;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.generate.Generator;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.scenario.Fault;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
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
    @Nullable Duration time,
    @Nullable Integer scenarios,
    boolean first,
    Set<Fault> faults,
    Path reports,
    Hints hints,
    int workers,
    @Nullable Shard shard,
    @Nullable Path histories,
    Watcher watcher) {
  private static final int MOST_WORKERS = 64;

  /** One worker, which runs every scenario and saves no history, unwatched. */
  public Settings(
      String name,
      long seed,
      @Nullable Duration time,
      @Nullable Integer scenarios,
      boolean first,
      Set<Fault> faults,
      Path reports,
      Hints hints) {
    this(name, seed, time, scenarios, first, faults, reports, hints, 1, null, null, Watcher.NOBODY);
  }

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

  /**
   * Whether a search has time for more. With no limit given, it lasts long enough to find each
   * specimen on that server, and on a slow machine until every kind of scenario has run.
   */
  boolean hasTime(ServerType server, Duration searched, int scenariosRun) {
    if (time != null || scenarios != null) {
      return time == null || searched.compareTo(time) < 0;
    }
    return searched.compareTo(server.searchTime()) < 0 || scenariosRun < Generator.ROUND;
  }

  /**
   * Whether it is time for scenarios that are aimed at promises without a witness. They come after
   * the default time, and halfway through the user's. A number of scenarios leaves no room for
   * them: it gives the same scenarios however they are shared out.
   */
  boolean aims(ServerType server, Duration searched, int scenariosRun) {
    return scenarios == null
        && (time == null
            ? !hasTime(server, searched, scenariosRun)
            : searched.compareTo(time.dividedBy(2)) >= 0 && searched.compareTo(time) < 0);
  }

  /** Short, so that it is easy to type again. */
  public static long randomSeed() {
    return ThreadLocalRandom.current().nextInt(1_000_000);
  }

  /** Faults by name; "all" and "none" stand for what they say. */
  public static Set<Fault> faultsNamed(List<String> names) {
    Set<Fault> faults = EnumSet.noneOf(Fault.class);
    for (String name : names) {
      if (Words.fold(name).equals("all")) {
        faults.addAll(EnumSet.allOf(Fault.class));
      } else if (!Words.fold(name).equals("none")) {
        faults.add(
            Words.find(Fault.class, name)
                .orElseThrow(
                    () ->
                        new SetupException(
                            "unknown fault "
                                + Show.quoted(name)
                                + "; the faults are "
                                + Words.list(EnumSet.allOf(Fault.class))
                                + ", or all or none")));
      }
    }
    return faults;
  }
}
