package dev.recallcheck.internal.launch;

import java.time.Duration;
import java.util.Locale;

/** What a layer keeps its data in. */
public enum ServerType {
  REDIS,
  CHROMA,
  /** The user's own memory service. */
  HTTP,
  /** A store that the gate cannot stand in front of, such as an embedded one. */
  NONE;

  public static final Duration USUAL_SEARCH_TIME = Duration.ofSeconds(30);

  /** Whether the layer's requests go through the gate. */
  public boolean gated() {
    return this != NONE;
  }

  /** Whether it is emptied between scenarios. If not, only their namespaces keep them apart. */
  public boolean emptied() {
    return this == REDIS || this == CHROMA;
  }

  /** Its name in a sentence. */
  public String title() {
    return this == REDIS ? "Redis" : this == CHROMA ? "Chroma" : toString();
  }

  /** Whether it keeps expiries and a clock of its own, which RecallCheck can move. */
  public boolean keepsExpiries() {
    return this == REDIS;
  }

  /** Whether one that RecallCheck runs can be told to write nothing to disk. */
  public boolean persistenceIsOptional() {
    return this == REDIS;
  }

  /** How long a search lasts by default. */
  public Duration searchTime() {
    return Duration.ofSeconds(this == REDIS ? 10 : this == CHROMA ? 60 : 30);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
