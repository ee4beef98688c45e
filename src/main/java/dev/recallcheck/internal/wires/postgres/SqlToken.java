package dev.recallcheck.internal.wires.postgres;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A word, a value or a sign of SQL.
 *
 * @param text a word in lower case, or else what stands there, without its quotes
 * @param start where it begins in the SQL, with its quotes
 */
record SqlToken(Type type, String text, int start, int end) {
  enum Type {
    WORD,
    /** A name in double quotes. */
    NAME,
    STRING,
    /** A string between dollar signs, which is how the body of a function is written. */
    BODY,
    NUMBER,
    PARAMETER,
    SIGN
  }

  private static final String LETTER = "A-Za-z_\\x80-\\xff";

  /** A quote that is never closed runs to the end. */
  private static final Pattern NEXT =
      Pattern.compile(
          String.join(
              "|",
              "\\s++|--[^\\r\\n]*+",
              "(?<comment>/\\*)",
              "[eE]'(?<escaped>(?:[^'\\\\]++|\\\\.|'')*+)'?",
              "'(?<string>(?:[^']++|'')*+)'?",
              "\"(?<name>(?:[^\"]++|\"\")*+)\"?",
              "(?<word>[" + LETTER + "][" + LETTER + "0-9$]*+)",
              "(?<number>\\d++(?:\\.\\d*+)?(?:[eE][+-]?\\d++)?)",
              "(?<parameter>\\$\\d{1,5})",
              "(?<tag>\\$[" + LETTER + "0-9]*+\\$)",
              "(?<sign>.)"),
          Pattern.DOTALL);

  /** All that is neither space nor a comment. */
  static List<SqlToken> in(String sql) {
    List<SqlToken> tokens = new ArrayList<>();
    Matcher next = NEXT.matcher(sql);
    for (int at = 0; next.region(at, sql.length()).lookingAt(); ) {
      SqlToken token = of(next, sql);
      if (token != null) {
        tokens.add(token);
        at = token.end;
      } else {
        at = next.start("comment") < 0 ? next.end() : endOfComment(sql, next.end());
      }
    }
    return tokens;
  }

  private static @Nullable SqlToken of(Matcher match, String sql) {
    if (match.start("word") >= 0) {
      return at(match, Type.WORD, lowerCase(match.group()));
    } else if (match.start("sign") >= 0) {
      return at(match, Type.SIGN, match.group());
    } else if (match.start("parameter") >= 0) {
      return at(match, Type.PARAMETER, match.group());
    } else if (match.start("number") >= 0) {
      return at(match, Type.NUMBER, match.group());
    } else if (match.start("string") >= 0) {
      return at(match, Type.STRING, match.group("string").replace("''", "'"));
    } else if (match.start("escaped") >= 0) {
      return at(match, Type.STRING, match.group("escaped").replace("''", "'"));
    } else if (match.start("name") >= 0) {
      return at(match, Type.NAME, match.group("name").replace("\"\"", "\""));
    } else if (match.start("tag") >= 0) {
      int close = sql.indexOf(match.group(), match.end());
      String body = sql.substring(match.end(), close < 0 ? sql.length() : close);
      int end = close < 0 ? sql.length() : close + match.group().length();
      return new SqlToken(Type.BODY, body, match.start(), end);
    }
    return null;
  }

  private static SqlToken at(Matcher match, Type type, String text) {
    return new SqlToken(type, text, match.start(), match.end());
  }

  /** The server folds only the letters of ASCII. */
  private static String lowerCase(String word) {
    char[] letters = word.toCharArray();
    for (int at = 0; at < letters.length; at++) {
      letters[at] = letters[at] < 0x80 ? Character.toLowerCase(letters[at]) : letters[at];
    }
    return new String(letters);
  }

  /** Comments nest. */
  private static int endOfComment(String sql, int from) {
    int at = from;
    for (int depth = 1; depth > 0 && at < sql.length(); at++) {
      if (sql.startsWith("/*", at) || sql.startsWith("*/", at)) {
        depth += sql.charAt(at++) == '/' ? 1 : -1;
      }
    }
    return at;
  }

  /** Whether it is this word or sign, and not a value or a quoted name that is spelled alike. */
  boolean is(String spelling) {
    return (type == Type.WORD || type == Type.SIGN) && text.equals(spelling);
  }

  boolean isOneOf(Set<String> words) {
    return type == Type.WORD && words.contains(text);
  }

  boolean isName() {
    return type == Type.WORD || type == Type.NAME;
  }

  boolean isString() {
    return type == Type.STRING || type == Type.BODY;
  }
}
