package dev.recallcheck.internal.format;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.Secrets;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Values as people read them. Whatever a value holds, it comes out as one line of visible text. */
public final class Show {
  private static final int LONGEST_TEXT = 60;
  private static final int LONGEST_LIST = 8;
  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z0-9]{1,32}");

  private Show() {}

  public static boolean isPlainName(String name) {
    return PLAIN_NAME.matcher(name).matches();
  }

  /** Escapes controls, and whatever else is invisible or looks like another character. */
  public static String visible(String text) {
    StringBuilder out = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              if (c == '\n') {
                out.append("\\n");
              } else if (c == ' ' || isVisible(c)) {
                out.appendCodePoint(c);
              } else {
                for (char unit : Character.toChars(c)) {
                  out.append(String.format("\\u%04x", (int) unit));
                }
              }
            });
    return out.toString();
  }

  private static boolean isVisible(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.NON_SPACING_MARK,
          Character.SPACE_SEPARATOR,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR,
          Character.SURROGATE,
          Character.PRIVATE_USE,
          Character.UNASSIGNED ->
          false;
      default -> true;
    };
  }

  public static String quoted(String raw) {
    // A layer may answer with a secret, which could not be recognised once it is cut or escaped.
    String text = Secrets.hideGiven(raw);
    int length = text.codePointCount(0, text.length());
    if (length > LONGEST_TEXT) {
      String head = text.substring(0, text.offsetByCodePoints(0, 24));
      String tail = text.substring(text.offsetByCodePoints(text.length(), -8));
      return quoted(head + "..." + tail) + " (" + length + " chars)";
    }
    return "\"" + visible(text.replace("\\", "\\\\").replace("\"", "\\\"")) + "\"";
  }

  /** Bare if it is plain, else quoted. */
  public static String name(String name) {
    return isPlainName(name) ? Secrets.hideGiven(name) : quoted(name);
  }

  /** The ids of a scope, such as {@code alice/s1}. */
  public static String scope(Caller scope) {
    return Stream.of(scope.user(), scope.session(), scope.agent())
        .filter(Objects::nonNull)
        .map(Show::name)
        .collect(Collectors.joining("/"));
  }

  /** A visible line, cut to at most this width between two characters. */
  public static String cut(String line, int width) {
    if (line.length() <= width) {
      return line;
    }
    int end = width - 3;
    return line.substring(0, Character.isLowSurrogate(line.charAt(end)) ? end - 1 : end) + "...";
  }

  /** Such as "1 step" or "2 steps". */
  public static String count(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  public static String score(double score) {
    return String.format(Locale.ROOT, "%.3f", score);
  }

  public static String duration(Duration duration) {
    long millis = duration.toMillis();
    long[] sizes = {86_400_000, 3_600_000, 60_000, 1000};
    for (int i = 0; i < sizes.length; i++) {
      if (millis != 0 && millis % sizes[i] == 0) {
        return millis / sizes[i] + "dhms".substring(i, i + 1);
      }
    }
    return millis + "ms";
  }

  public static String fields(String text, Map<String, @Nullable Object> metadata) {
    return metadata.isEmpty() ? quoted(text) : quoted(text) + " " + value(metadata);
  }

  public static String value(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> name(String.valueOf(entry.getKey())) + ": " + value(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value instanceof List<?> list) {
      return list.stream().map(Show::value).collect(Collectors.joining(", ", "[", "]"));
    }
    if (value instanceof String text) {
      return quoted(text);
    }
    return value == null || value instanceof Number || value instanceof Boolean
        ? String.valueOf(value)
        : value.getClass().getSimpleName() + " " + value(value.toString());
  }

  public static <T> String items(List<T> items, Function<T, String> show) {
    int size = items.size();
    if (size <= LONGEST_LIST) {
      return items.stream().map(show).collect(Collectors.joining(", "));
    }
    String first = items(items.subList(0, 3), show);
    String last = items(items.subList(size - 2, size), show);
    return "%s, ... %s more ..., %s".formatted(first, size - 5, last);
  }
}
