package dev.recallcheck.internal.gate;

import dev.recallcheck.internal.format.Show;

/** How much of a request or a reply people are shown. */
public final class Excerpts {
  public static final int LINE = 160;
  public static final int VALUES = 4000;

  private Excerpts() {}

  public static String line(CharSequence text) {
    return Show.cut(text.toString(), LINE);
  }

  /** At most {@code limit} characters, and never half of a surrogate pair. */
  public static String cut(CharSequence text, int limit) {
    if (text.length() <= limit) {
      return text.toString();
    }
    int end = Character.isHighSurrogate(text.charAt(limit - 1)) ? limit - 1 : limit;
    return text.subSequence(0, end).toString();
  }
}
