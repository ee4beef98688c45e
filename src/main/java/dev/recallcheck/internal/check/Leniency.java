package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import org.jspecify.annotations.Nullable;

/**
 * A rule that is set aside, to learn whether it is the one that a history breaks.
 *
 * @param staleRead a read that may show any earlier state
 */
public record Leniency(boolean outlivesDeadline, @Nullable Call staleRead) {
  public static final Leniency NONE = new Leniency(false, null);
  static final Leniency OUTLIVING = new Leniency(true, null);

  static Leniency stale(Call read) {
    return new Leniency(false, read);
  }
}
