package dev.recallcheck.internal.format;

import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The spelling of enum constants in files, flags and messages: {@code LOST_WRITE} is "lost-write".
 */
public final class Words {
  private static final Pattern GAPS = Pattern.compile("[-_\\s\\h]");

  private Words() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public static String list(Collection<? extends Enum<?>> constants) {
    return constants.stream().map(Words::of).collect(Collectors.joining(", "));
  }

  /** Finds a constant, whatever the letter case and the punctuation between its words. */
  public static <E extends Enum<E>> Optional<E> find(Class<E> type, String word) {
    return EnumSet.allOf(type).stream().filter(e -> same(e.name(), word)).findFirst();
  }

  public static String fold(String word) {
    String lower = word.toLowerCase(Locale.ROOT);
    // Nearly all words are only letters.
    for (int i = 0; i < lower.length(); i++) {
      if (!isLetter(lower.charAt(i))) {
        return GAPS.matcher(lower).replaceAll("");
      }
    }
    return lower;
  }

  /** Whether two words fold to the same. A long history asks millions of times, mostly in vain. */
  public static boolean same(String a, String b) {
    boolean beginApart =
        !a.isEmpty()
            && !b.isEmpty()
            && a.charAt(0) != b.charAt(0)
            && isLetter(a.charAt(0))
            && isLetter(b.charAt(0));
    return !beginApart && fold(a).equals(fold(b));
  }

  private static boolean isLetter(char c) {
    return c >= 'a' && c <= 'z';
  }

  /** A hint such as {@code ; did you mean "ttl"?}, or nothing if no name is close. */
  public static String suggestion(String word, Collection<String> names) {
    return names.stream()
        .min(Comparator.comparingInt(name -> distance(fold(word), fold(name))))
        .filter(name -> distance(fold(word), fold(name)) <= Math.max(2, name.length() / 3))
        .map(name -> "; did you mean \"" + name + "\"?")
        .orElse("");
  }

  /**
   * The fewest slips that turn one word into another: a letter added, dropped or changed, or two
   * swapped.
   */
  public static int distance(String a, String b) {
    int[] earlier = new int[b.length() + 1];
    int[] last = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int[] row = new int[b.length() + 1];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int changed = last[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        row[j] = Math.min(changed, Math.min(last[j], row[j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          row[j] = Math.min(row[j], earlier[j - 2] + 1);
        }
      }
      earlier = last;
      last = row;
    }
    return last[b.length()];
  }
}
