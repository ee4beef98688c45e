package dev.recallcheck.stores.internal;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds keys that are equal only if all of their parts are. */
public final class StorageKeys {
  private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{4})");

  private StorageKeys() {}

  /**
   * Joins the parts with colons. Anything in them but ASCII letters, digits, '-' and '_' is
   * escaped, so a key holds no stray separator, no glob character and nothing that a charset could
   * alter.
   */
  public static String join(String... parts) {
    return Stream.of(parts).map(StorageKeys::escape).collect(Collectors.joining(":"));
  }

  /** The reverse of joining one part. */
  public static String part(String escaped) {
    return ESCAPE
        .matcher(escaped)
        .replaceAll(
            code ->
                Matcher.quoteReplacement(
                    Character.toString(HexFormat.fromHexDigits(code.group(1)))));
  }

  private static String escape(String part) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < part.length(); i++) {
      char c = part.charAt(i);
      if (c < 128 && (Character.isLetterOrDigit(c) || c == '-' || c == '_')) {
        escaped.append(c);
      } else {
        escaped.append('%').append(HexFormat.of().toHexDigits(c));
      }
    }
    return escaped.toString();
  }
}
