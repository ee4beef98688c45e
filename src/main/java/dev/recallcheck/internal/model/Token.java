package dev.recallcheck.internal.model;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The unique word, such as {@code m7}, that traces a message or a record to the write that made it.
 */
public final class Token {
  private static final Pattern ORIGINAL = Pattern.compile("(?<![a-z0-9])m\\d+");
  private static final Pattern TOKEN = Pattern.compile(ORIGINAL + "(x\\d+)?");

  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(u\\p{XDigit}{4}|x\\p{XDigit}{2}|[bfnrt])");

  private Token() {}

  public static String number(int n) {
    return "m" + n;
  }

  /** The id of the item that is first written with this token. */
  public static String id(String token) {
    return "r" + token.substring(1);
  }

  /** The token in a text; a text without one stands for itself. */
  public static String of(String text) {
    Matcher matcher = TOKEN.matcher(text);
    return matcher.find() ? matcher.group() : text;
  }

  /** Each token in a text, once. In a prompt or a summary one may follow an escape of JSON. */
  public static List<String> allIn(String text) {
    String plain = ESCAPE.matcher(text).replaceAll(" ");
    return TOKEN.matcher(plain).results().map(MatchResult::group).distinct().toList();
  }

  public static boolean isIn(String text) {
    return TOKEN.matcher(text).find();
  }

  /** Whether the text is a token and nothing else. */
  public static boolean isBare(String text) {
    return TOKEN.matcher(text).matches();
  }

  /** The text of the n-th item of a bulk write. A text without a token repeats. */
  public static String copy(String text, int n) {
    return TOKEN.matcher(text).replaceFirst("$0x" + n);
  }

  /** Changes every token, keeping the number of its copy. */
  public static String renumber(String text, UnaryOperator<String> change) {
    return ORIGINAL.matcher(text).replaceAll(match -> change.apply(match.group()));
  }
}
