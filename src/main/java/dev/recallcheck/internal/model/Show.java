package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.Secrets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Values as people read them. Whatever a value holds, it comes out as one line of visible text. */
public final class Show {
  private static final int LONGEST_TEXT = 60;
  private static final int LONGEST_LIST = 8;

  private Show() {}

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
    return Unusual.isPlainName(name) ? Secrets.hideGiven(name) : quoted(name);
  }

  /** The ids of a conversation, or of a user's records. */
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

  static String score(double score) {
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

  public static String operation(Operation operation) {
    Caller caller = operation.caller();
    List<String> parts = new ArrayList<>();
    Stream.of(caller.user(), caller.session(), caller.agent())
        .filter(Objects::nonNull)
        .forEach(name -> parts.add(name(name)));
    if (operation instanceof Operation.Append append) {
      parts.add(items(append.messages(), Show::message));
    } else if (operation instanceof Operation.Replace replace) {
      if (replace.expected() != null) {
        parts.add("expected " + messages(replace.expected()));
      }
      parts.add(messages(replace.messages()));
    } else if (operation instanceof Operation.ReadHistory read && read.last() != null) {
      parts.add("last " + read.last());
    } else if (operation instanceof Operation.Search search) {
      parts.add(query(search.query()));
    } else if (operation instanceof Operation.Update update) {
      parts.add(name(update.id()));
      Optional.ofNullable(update.text()).ifPresent(text -> parts.add(quoted(text)));
      Optional.ofNullable(update.metadata()).ifPresent(map -> parts.add(value(map)));
    } else if (operation instanceof Operation.ById byId) {
      parts.add(name(byId.id()));
    } else if (!operation.records().isEmpty()) {
      parts.add(items(operation.records(), Show::record));
    }
    if (!operation.readers().isEmpty()) {
      parts.add("with " + items(operation.readers(), Show::name));
    }
    return operation.kind().spelling() + "(" + String.join(", ", parts) + ")";
  }

  private static String query(Query query) {
    StringBuilder out = new StringBuilder(quoted(query.text()) + ", k " + query.k());
    for (Condition condition : query.filter()) {
      String sign =
          switch (condition.comparison()) {
            case EQ -> "=";
            case NE -> "!=";
            case LT -> "<";
            case LTE -> "<=";
            case GT -> ">";
            case GTE -> ">=";
          };
      out.append(", ").append(name(condition.key())).append(' ').append(sign);
      out.append(' ').append(value(condition.value()));
    }
    return query.minScore() == null ? out.toString() : out + ", minScore " + query.minScore();
  }

  /** The answer to an operation of this kind; empty if it has none worth showing. */
  public static String answer(Kind kind, Answer answer) {
    if (answer instanceof Answer.Flag flag) {
      return String.valueOf(flag.value());
    }
    String items =
        items(answer.messages(), Show::message) + items(answer.hits(), hit -> record(hit.record()));
    return switch (kind) {
      case GET, POP -> items.isEmpty() ? "nothing" : items;
      case HISTORY, LAST, LIST, SEARCH -> "[" + items + "]";
      default -> "";
    };
  }

  private static String messages(List<Message> messages) {
    return "[" + items(messages, Show::message) + "]";
  }

  private static String message(Message message) {
    String role = message.role().equals("user") ? "" : name(message.role()) + " ";
    StringBuilder out = new StringBuilder(role + fields(message.content(), message.metadata()));
    for (ToolCall call : message.toolCalls()) {
      out.append(" calls ").append(name(String.valueOf(call.name())));
      out.append('(').append(value(call.arguments())).append(") as ");
      out.append(name(String.valueOf(call.id())));
    }
    String answered = message.toolCallId();
    return answered == null ? out.toString() : out + " answers " + name(answered);
  }

  private static String record(MemoryRecord record) {
    return name(record.id()) + ": " + fields(record.text(), record.metadata());
  }

  public static String fields(String text, Map<String, @Nullable Object> metadata) {
    return metadata.isEmpty() ? quoted(text) : quoted(text) + " " + value(metadata);
  }

  private static String value(@Nullable Object value) {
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

  private static <T> String items(List<T> items, Function<T, String> show) {
    int size = items.size();
    if (size <= LONGEST_LIST) {
      return items.stream().map(show).collect(Collectors.joining(", "));
    }
    return items(items.subList(0, 3), show)
        + ", ... "
        + (size - 5)
        + " more ..., "
        + items(items.subList(size - 2, size), show);
  }
}
