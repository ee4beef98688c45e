package dev.recallcheck.internal.specimens;

import dev.recallcheck.internal.cli.BuiltIn;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.search.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** How each specimen's shrunk case is named, and the most steps that it may have. */
public record Expected(String name, String anomaly, int steps) {
  public static final List<Expected> ALL =
      """
      key-without-user leak 2
      append-race lost-write 3
      ttl-not-refreshed early-expiry 5
      ttl-dropped missed-expiry 4
      serializer-mismatch corruption 3
      separator-collision leak 2
      glob-clear lost-write 3
      expire-separately missed-expiry 4
      retry-duplicates duplicate 3
      clear-race resurrection 4
      tool-calls-dropped corruption 2
      orphan-tool-result inconsistent 2
      last-zero inconsistent 2
      unfiltered-search leak 2
      tenant-prefix leak 2
      metadata-omitted corruption 2
      stale-metadata corruption 3
      torn-upsert torn-record 3
      concurrent-add-lost lost-write 3
      nested-metadata-lost corruption 3
      embedder-drift wrong-search 4
      unstable-summary wrong-search 4
      late-index stale-read 2
      shared-invisible lost-write 2
      hidden-threshold wrong-search 2
      silent-cleanup lost-write 3
      delete-all-wipes-others lost-write 3
      update-drops-metadata corruption 3
      filter-loses-bound wrong-search 2
      distance-as-score wrong-search 3
      list-capped lost-write 2
      reopen-wipes lost-write 3
      late-cache-fill lost-write 3
      cache-invalidated-first lost-write 3
      crash-before-invalidation lost-write 4
      invalidation-swallowed lost-write 4
      cache-key-without-user lost-write 3
      delete-keeps-copy resurrection 4
      unlocked-read lost-write 3
      delete-then-insert reorder 3
      max-plus-one error 2
      for-update-on-nothing lost-write 3
      lock-order error 2
      swallowed-failure lost-write 3
      commit-retried duplicate 3
      no-rollback error 3
      order-by-time reorder 2
      like-unescaped leak 2
      where-without-user lost-write 3
      unlogged-table lost-write 3
      expired-revived missed-expiry 4
      system-evicted lost-write 2
      budget-gap lost-write 2
      summary-overwrites lost-write 3
      summary-survives-clear resurrection 4
      erasure-misses-session lost-write 3
      callers-list-kept corruption 2
      batch-vectors-shifted wrong-search 3
      repeat-checked-first duplicate 2
      repeat-across-users lost-write 3
      keywords-outlive-delete resurrection 3
      fact-outlives-erasure resurrection 4
      fact-of-another-user leak 3
      """
          .lines()
          .map(line -> line.split(" "))
          .map(words -> new Expected(words[0], words[1], Integer.parseInt(words[2])))
          .toList();

  /** The ones that stand for the incidents that RecallCheck exists for. */
  public static final List<Expected> INCIDENTS =
      Stream.concat(ALL.subList(0, 5).stream(), ALL.subList(13, 26).stream()).toList();

  public Target target() {
    return Targets.find("specimen:" + name).orElseThrow();
  }

  /** The default search, up to its first finding. */
  public Settings settings(long seed, Path reports) {
    return BuiltIn.settings(target().name(), seed, null, null, reports);
  }

  public boolean isMetBy(Report report) {
    return Words.of(report.anomaly()).equals(anomaly) && report.steps() <= steps;
  }

  @Override
  public String toString() {
    return name;
  }
}
