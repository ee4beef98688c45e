package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import org.jspecify.annotations.Nullable;

/**
 * A rule that is set aside, to learn whether it is the one that a history breaks.
 *
 * @param staleRead a read that may show any earlier state
 */
public record WaivedRule(boolean outlivesDeadline, @Nullable Call staleRead) {
  public static final WaivedRule NONE = new WaivedRule(false, null);
  static final WaivedRule OUTLIVING = new WaivedRule(true, null);
}
