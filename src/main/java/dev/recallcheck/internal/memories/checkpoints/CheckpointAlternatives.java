package dev.recallcheck.internal.memories.checkpoints;

import dev.recallcheck.internal.triage.Alternatives;
import java.util.List;

/**
 * The {@link CheckpointKeys} are at their most lenient unless a contract has made them stricter.
 */
final class CheckpointAlternatives implements Alternatives {
  @Override
  public List<OtherValues> policies(Symptom symptom) {
    return List.of(
        OtherValues.of("latest", "lets the last put be the latest, whatever its id", "either"),
        OtherValues.of("repeatedWrite", "lets either of two writes of one task stay", "either"));
  }
}
