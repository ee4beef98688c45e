package dev.recallcheck.internal.server;

import java.util.Locale;

/** The servers that RecallCheck can run. */
public enum ServerKind {
  REDIS,
  CHROMA;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
