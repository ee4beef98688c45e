package dev.recallcheck.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Hides passwords and tokens: those that we were given, and those that the text marks as such. */
public final class Secrets {
  public static final String HIDDEN = "***";

  private static final String WORD =
      "(?:password|passwd|secret|token|(?:api|access|private)[-_]?key|credential|authorization"
          + "|cookie|signature)";
  private static final String NAME = WORD + "[\\w-]{0,40}";
  private static final Pattern FLAG = Pattern.compile("(?i)-[\\w-]*" + NAME);

  /** In each, the first group stays and the rest of the match is the secret. */
  private static final List<Pattern> PLACES =
      Stream.of(
              // Bounded, or a long line of many URLs would take quadratic time.
              "(://)\\S{0,8192}(?=@)",
              // JSON or a Python dict, perhaps inside another string, and perhaps cut off.
              "(" + NAME + "\\\\{0,7}[\"']?\\s?[:=]\\s?(\\\\{0,7}[\"'])).*?(?=(?<!\\\\)\\2|$)",
              "("
                  + NAME
                  + "=|[?&](?:key|auth|sig)=)(?!\\\\*[\"'])[^\\s&]+?(?=[\"']?(?:[\\s&]|$)|[\"'][,)}])",
              "("
                  + NAME
                  + ": (?:(?:bearer|basic|token) )?|\\bbearer )[^\\s\"',]{4,}+(?<!bearer|basic|token)",
              "(\\b)sk-[\\w-]{16,}")
          .map(place -> Pattern.compile("(?i)" + place))
          .toList();

  /** A password such as "postgres" is also an ordinary word, which must stay readable. */
  private static final Pattern DISTINCTIVE =
      Pattern.compile("(?s)(?=.*\\d)(?=.*\\p{L}).{6,}|.{16,}");

  /** Longest first, since one may hold another. */
  private static final Set<String> GIVEN =
      new ConcurrentSkipListSet<>(
          Comparator.comparingInt(String::length).reversed().thenComparing(String::compareTo));

  static {
    Pattern variable = Pattern.compile("(?i).*" + WORD);
    System.getenv().entrySet().stream()
        .filter(entry -> variable.matcher(entry.getKey()).matches())
        .forEach(entry -> remember(entry.getValue()));
  }

  private Secrets() {}

  /** From now on it is hidden even where a server, a layer or a tool repeats it unmarked. */
  public static void remember(String secret) {
    if (DISTINCTIVE.matcher(secret).matches()) {
      GIVEN.add(secret);
    }
  }

  public static String hide(String text) {
    String safe = text;
    for (String secret : GIVEN) {
      if (safe.contains(secret)) {
        // With the word around it, which may be a longer secret that can then not be recognised.
        safe = safe.replaceAll("\\w{0,256}" + Pattern.quote(secret) + "\\w*", HIDDEN);
      }
    }
    return hideMarked(safe);
  }

  /** Goes by the text alone, so a name comes out the same on every machine. */
  public static String hideMarked(String text) {
    String safe = text;
    for (Pattern place : PLACES) {
      safe = place.matcher(safe).replaceAll("$1" + HIDDEN);
    }
    return safe;
  }

  /** What {@link #hideMarked} would take out. */
  public static Stream<String> in(String text) {
    return PLACES.stream()
        .flatMap(place -> place.matcher(text).results())
        .map(match -> text.substring(match.end(1), match.end()));
  }

  /** Whether the word after this one in a command is a secret. */
  public static boolean followsFlag(String word) {
    return FLAG.matcher(word).matches();
  }
}
