package dev.recallcheck.internal.files;

/** What the numbers in a recorded history count. */
public enum TimeUnit {
  NS(1e-6),
  US(1e-3),
  MS(1),
  S(1000);

  final double millis;

  TimeUnit(double millis) {
    this.millis = millis;
  }
}
