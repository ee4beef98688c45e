package dev.recallcheck.internal.gate;

import java.util.Set;

/** Tables of keywords, written as text so that they stay readable. */
public final class Keywords {
  private Keywords() {}

  public static Set<String> of(String words) {
    return Set.of(words.strip().split("\\s+"));
  }
}
