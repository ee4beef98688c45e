package dev.recallcheck.internal.explain;

import java.util.List;

/** What happened in one step of a scenario, in order. */
public record Phase(Mode mode, List<TraceEvent> events) {
  public enum Mode {
    /** One call, a clock move, or a fault between calls. */
    ALONE,
    /** A race, in the order that the gate gave it. */
    GATED,
    /** A race of threads that ran freely. */
    FREE
  }

  /** The clients that take part. */
  public List<Integer> clients() {
    return events.stream().map(TraceEvent::client).distinct().sorted().toList();
  }
}
