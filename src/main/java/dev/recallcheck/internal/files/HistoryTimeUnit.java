package dev.recallcheck.internal.files;

/** What the numbers in a recorded history count. */
public enum HistoryTimeUnit {
  NS(1e-6),
  US(1e-3),
  MS(1),
  S(1000);

  final double millis;

  HistoryTimeUnit(double millis) {
    this.millis = millis;
  }
}
