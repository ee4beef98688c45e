package dev.recallcheck.internal.similarity;

import dev.recallcheck.internal.model.Token;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A kind of character, or a length, that a bug may need in a text. */
record TextFactor(Pattern pattern) {
  private static final String UPPER_CASE = "\\p{Lu}";
  private static final String BEYOND_SHORT = "(?s)(?<=.{64}).+";

  static final List<TextFactor> ALL =
      Stream.concat(
              Stream.of(
                  BEYOND_SHORT,
                  "[^\\x00-\\uFFFF]",
                  "[^\\x00-\\x7F]",
                  "[\\p{Cntrl}&&\\S]",
                  "^ | $|  |[\\s&&[^ ]]",
                  UPPER_CASE),
              "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~".chars().mapToObj(c -> "\\" + (char) c))
          .map(regex -> new TextFactor(Pattern.compile(regex)))
          .toList();

  boolean isIn(String text) {
    return pattern.matcher(text).find();
  }

  /** The text with a plain letter in each place that has this factor, and with its token. */
  String removedFrom(String text) {
    String plain = pattern.matcher(text).replaceAll(match -> plain(match.group()));
    return Token.isIn(text) && !Token.isIn(plain) ? Token.of(text) + " " + plain : plain;
  }

  private String plain(String found) {
    boolean upper = !found.equals(found.toLowerCase(Locale.ROOT));
    return upper && !List.of(UPPER_CASE, BEYOND_SHORT).contains(pattern.pattern()) ? "Q" : "q";
  }
}
