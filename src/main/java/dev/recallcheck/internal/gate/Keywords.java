package dev.recallcheck.internal.gate;

import java.util.Set;

/** Tables of keywords, written as text so that they stay readable. */
final class Keywords {
  private Keywords() {}

  static Set<String> of(String words) {
    return Set.of(words.strip().split("\\s+"));
  }
}
