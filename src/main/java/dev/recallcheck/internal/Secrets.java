package dev.recallcheck.internal;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds passwords and tokens by what stands beside them, and hides them. */
public final class Secrets {
  public static final String HIDDEN = "***";

  private static final String NAME =
      "(?:password|passwd|secret|token|(?:api|access|private)[-_]?key|credential|authorization"
          + "|cookie|signature)[\\w-]{0,40}";
  private static final Pattern FLAG = Pattern.compile("(?i)-[\\w-]*" + NAME);

  /** In each, the first group stays and the rest of the match is the secret. */
  private static final List<Pattern> PLACES =
      Stream.of(
              "(://)\\S*(?=@)",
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

  private Secrets() {}

  public static String hide(String text) {
    String safe = text;
    for (Pattern place : PLACES) {
      safe = place.matcher(safe).replaceAll("$1" + HIDDEN);
    }
    return safe;
  }

  /** What {@link #hide} would take out. */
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
