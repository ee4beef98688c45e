package dev.recallcheck.internal.format;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives the same string for a text that was met a short while ago. The reads of a history return
 * the same texts in the same order again and again, and this spares making, hashing and keeping
 * each.
 */
final class RecentTexts {
  /** Longer texts would hold on to too much memory. */
  static final int LONGEST = 1000;

  private static final int SLOTS = 1 << 13;

  private static final class Text {
    final char[] characters;
    final String string;

    /** The slot of the text that followed it last time. */
    int next;

    Text(char[] characters) {
      this.characters = characters;
      this.string = new String(characters);
    }
  }

  private final @Nullable Text[] bySlot = new Text[SLOTS];
  private Text last = new Text(new char[0]);

  String of(char[] characters, int from, int to) {
    Text text = bySlot[last.next];
    if (text == null || !is(text, characters, from, to)) {
      int hash = 0;
      for (int i = from; i < to; i++) {
        hash = hash * 31 + characters[i];
      }
      last.next = ((hash * 0x9e3779b1) >>> Short.SIZE) % SLOTS;
      text = bySlot[last.next];
      if (text == null || !is(text, characters, from, to)) {
        text = new Text(Arrays.copyOfRange(characters, from, to));
        bySlot[last.next] = text;
      }
    }
    last = text;
    return text.string;
  }

  private static boolean is(Text text, char[] characters, int from, int to) {
    char[] known = text.characters;
    if (known.length != to - from) {
      return false;
    }
    for (int i = 0; i < known.length; i++) {
      if (known[i] != characters[from + i]) {
        return false;
      }
    }
    return true;
  }
}
