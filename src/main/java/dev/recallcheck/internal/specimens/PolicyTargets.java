package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Adapter;
import java.util.List;

/** The correct layers on Redis that each have one policy. */
final class PolicyTargets {
  static final Target PINNED =
      on("pinned", "Correct window that pins the system message", PinningLayer::new);
  static final Target BUDGET =
      on("budget", "Correct conversation memory with a budget of characters", BudgetLayer::new);
  static final Target SUMMARY =
      on(
          "summary",
          "Correct conversation memory that summarises older messages",
          SummaryLayer::new);
  static final Target RECORDS =
      on("records", "Correct long-term memory on Redis, with a strict embedder", RecordsLayer::new);
  static final Target UNIQUE =
      on("unique", "Correct long-term memory that keeps each text once", UniqueLayer::new);
  static final Target HYBRID =
      on("hybrid", "Correct long-term memory that ranks by keywords and vectors", HybridLayer::new);
  static final Target FACTS =
      on("facts", "Correct long-term memory that extracts and merges facts", FactsLayer::new);

  static final List<Target> ALL = List.of(PINNED, BUDGET, SUMMARY, RECORDS, UNIQUE, HYBRID, FACTS);

  private PolicyTargets() {}

  private static Target on(String policy, String about, Adapter.Factory<?> layer) {
    return Target.of("redis-" + policy, "redis", about, layer);
  }
}
