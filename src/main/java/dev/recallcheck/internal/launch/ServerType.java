package dev.recallcheck.internal.launch;

import java.util.Locale;

/** What a layer keeps its data in. */
public enum ServerType {
  REDIS,
  CHROMA,
  /** The user's own memory service. */
  HTTP,
  /** A store that the gate cannot stand in front of, such as an embedded one. */
  NONE;

  /** Whether the layer's requests go through the gate. */
  public boolean gated() {
    return this != NONE;
  }

  /** Whether it is emptied between scenarios. If not, only their namespaces keep them apart. */
  public boolean emptied() {
    return this == REDIS || this == CHROMA;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
