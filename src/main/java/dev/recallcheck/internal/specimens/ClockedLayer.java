package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.MemoryRecord;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;

/** A layer whose notes are times on the scenario's clock. */
abstract class ClockedLayer extends AnnotatingLayer {
  private final Clock clock;

  ClockedLayer(Context context) {
    super(context);
    clock = context.clock();
  }

  @Override
  public Set<Feature> features() {
    Set<Feature> features = EnumSet.of(Feature.CLOCK);
    features.addAll(super.features());
    return features;
  }

  final long now() {
    return clock.millis();
  }

  /** False for a record without a note. */
  final boolean notedWithin(Duration span, MemoryRecord stored) {
    return note(stored) instanceof Long time && now() - time < span.toMillis();
  }
}
