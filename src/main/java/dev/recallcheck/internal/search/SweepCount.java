package dev.recallcheck.internal.search;

import java.util.Locale;

/** How many small cases were planned, and how many of them have been run. */
public record SweepCount(int planned, int run) {
  /** The share that is done, which is 100 only once all is. */
  int percent() {
    return planned == 0 ? 100 : (int) (100L * run / planned);
  }

  String text() {
    return String.format(Locale.ROOT, "%,d of %,d small cases", run, planned);
  }
}
