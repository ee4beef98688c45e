package dev.recallcheck;

import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.search.Summary;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a check came to. {@link #toString} is the full text, with every finding. */
public final class Result {
  private final Summary summary;
  private final String text;

  Result(Summary summary, Optional<String> page) {
    this.text = summary.text() + page.map(line -> "\n" + line).orElse("");
    this.summary = summary;
  }

  /** False if there is a finding, and also if too little was checked to call it a pass. */
  public boolean holds() {
    return summary.status() == Status.PASS;
  }

  /** The distinct bugs, shortest first. */
  public List<Finding> findings() {
    return summary.findings().stream().map(Finding::new).toList();
  }

  /** How many scenarios the search ran. */
  public int scenarios() {
    return summary.tally().scenarios();
  }

  /**
   * For each promise, declared feature, offered operation and chosen fault, how many scenarios had
   * a read that would have shown a breach of it.
   */
  public Map<String, Integer> evidence() {
    return Collections.unmodifiableMap(summary.tally().witnesses().counts());
  }

  /** The seed that gives the same scenarios again. */
  public long seed() {
    return summary.seed();
  }

  /** What could not be put to the test, each with its reason in brackets. */
  public List<String> notExercised() {
    return summary.notExercised();
  }

  @Override
  public String toString() {
    return text;
  }
}
