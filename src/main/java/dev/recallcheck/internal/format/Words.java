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
    return EnumSet.allOf(type).stream().filter(e -> fold(e.name()).equals(fold(word))).findFirst();
  }

  public static String fold(String word) {
    String lower = word.toLowerCase(Locale.ROOT);
    // A long history folds millions of keys, and nearly all are only letters.
    for (int i = 0; i < lower.length(); i++) {
      if (lower.charAt(i) < 'a' || lower.charAt(i) > 'z') {
        return GAPS.matcher(lower).replaceAll("");
      }
    }
    return lower;
  }

  /** A hint such as {@code ; did you mean "ttl"?}, or nothing if no name is close. */
  public static String suggestion(String word, Collection<String> names) {
    return names.stream()
        .min(Comparator.comparingInt(name -> distance(fold(word), fold(name))))
        .filter(name -> distance(fold(word), fold(name)) <= Math.max(2, name.length() / 3))
        .map(name -> "; did you mean \"" + name + "\"?")
        .orElse("");
  }

  private static int distance(String a, String b) {
    int[] row = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int swapped = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(swapped, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
