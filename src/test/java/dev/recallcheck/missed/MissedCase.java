package dev.recallcheck.missed;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Engines;
import dev.recallcheck.internal.search.SearchMode;
import dev.recallcheck.internal.search.Settings;
import dev.recallcheck.internal.search.Summary;
import dev.recallcheck.internal.triage.ReplayHint;
import dev.recallcheck.internal.triage.ReportedFinding;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A broken layer, the correct one that it differs from, and what a check must report. */
public enum MissedCase {
  UPDATES_OWNER(
      LabelledRecords.UpdatesOwner::new,
      LabelledRecords::new,
      "{memory: long-term, metadataUpdate: merge}",
      Anomaly.LEAK),
  GIVES_UP_SILENTLY(
      RetryingChat.GivesUpSilently::new,
      RetryingChat::new,
      "memory: conversation",
      Anomaly.LOST_WRITE),
  IGNORES_WORD_ORDER(
      HashRecords.IgnoresWordOrder::new, HashRecords::new, "memory: long-term", Anomaly.LEAK),
  FREES_ANY_LOCK(
      LockedChat.FreesAnyLock::new, LockedChat::new, "memory: conversation", Anomaly.LOST_WRITE),
  RESENDS_DELETION(
      ListChat.ResendsDeletion::new, ListChat::new, "memory: conversation", Anomaly.LOST_WRITE),
  FILLS_LATE(
      CachedRecords.FillsLate::new,
      CachedRecords::new,
      "memory: long-term",
      Anomaly.STALE_READ,
      Anomaly.RESURRECTION),
  SHARES_VECTORS(
      IndexedRecords.SharesVectors::new,
      IndexedRecords::new,
      "memory: long-term",
      Anomaly.WRONG_SEARCH),
  SHORTENS_HITS(
      ExpiringRecords.ShortensHits::new,
      ExpiringRecords::new,
      "{memory: long-term, ttl: 1h, refreshOn: [write, read]}",
      Anomaly.EARLY_EXPIRY),
  DROPS_REPEATED_RESULT(
      ListChat.DropsRepeatedResult::new, ListChat::new, "memory: conversation", Anomaly.LOST_WRITE);

  private final Adapter.Factory<?> broken;
  private final Adapter.Factory<?> correct;
  private final String contract;
  private final List<Anomaly> anomalies;

  MissedCase(
      Adapter.Factory<?> broken,
      Adapter.Factory<?> correct,
      String contract,
      Anomaly... anomalies) {
    this.broken = broken;
    this.correct = correct;
    this.contract = contract;
    this.anomalies = List.of(anomalies);
  }

  /** Any of these is right. */
  public List<Anomaly> anomalies() {
    return anomalies;
  }

  public Engine startBroken() {
    return start(broken);
  }

  public Engine startCorrect() {
    return start(correct);
  }

  /**
   * Searches without a limit of its own. A mistake may show as several anomalies, so the search
   * goes past its first finding only if that has another name.
   */
  public Summary search(Engine engine, long seed, SearchMode mode, Path reports) {
    Summary upToFirst = engine.check(settings(seed, mode, true, reports));
    return upToFirst.findings().isEmpty() || reportIn(upToFirst).isPresent()
        ? upToFirst
        : engine.check(settings(seed, mode, false, reports));
  }

  /** The shortest finding that has the right anomaly. */
  public Optional<Report> reportIn(Summary summary) {
    return summary.findings().stream()
        .map(ReportedFinding::report)
        .filter(report -> anomalies.contains(report.anomaly()))
        .findFirst();
  }

  private Settings settings(long seed, SearchMode mode, boolean first, Path reports) {
    Set<Fault> faults = EnumSet.allOf(Fault.class);
    return new Settings(
        toString(),
        seed,
        mode,
        null,
        null,
        first,
        faults,
        reports,
        ReplayHint.JUNIT,
        1,
        null,
        null);
  }

  private Engine start(Adapter.Factory<?> factory) {
    return Engines.onRedis(factory, Contracts.parse(contract, toString()));
  }

  @Override
  public String toString() {
    return Words.of(this);
  }
}
