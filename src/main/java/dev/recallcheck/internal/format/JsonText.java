package dev.recallcheck.internal.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Parses JSON into nodes. */
public final class JsonText {
  private static final JsonFactory JSON = new JsonFactory();

  private final JsonParser parser;
  private final String file;
  private final int linesBefore;
  private final FileType content;

  private JsonText(JsonParser parser, String file, int linesBefore, FileType content) {
    this.parser = parser;
    this.file = file;
    this.linesBefore = linesBefore;
    this.content = content;
  }

  /** The one value in a text. */
  static Node one(String text, String file, int firstLine, FileType content) {
    try (JsonParser parser = JSON.createParser(text)) {
      return new JsonText(parser, file, firstLine - 1, content).one(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Node one(String text) throws IOException {
    Node root = null;
    try {
      if (parser.nextToken() == null) {
        throw new Node(file, 0, "", null).error("the " + content + " is empty");
      }
      root = node(here("the " + content), new Growth(content), 0);
      if (parser.nextToken() != null) {
        throw here("").error("there is more after the end of the " + content);
      }
      return root;
    } catch (JsonProcessingException e) {
      // A word or a number that is cut in two is only a bad one to the parser.
      String written = text.stripTrailing();
      boolean atEnd = parser.currentLocation().getCharOffset() >= written.length();
      boolean open = root == null && !parser.getParsingContext().inRoot();
      throw invalid(e, open && atEnd && !written.endsWith("}"));
    }
  }

  /** Hands over each value of JSON Lines, or each item of an array, and holds on to none. */
  public static void each(MeteredText text, String file, FileType content, Consumer<Node> reader)
      throws IOException {
    try (JsonParser parser = JSON.createParser(text)) {
      new JsonText(parser, file, 0, content).each(text, reader);
    }
  }

  private void each(MeteredText text, Consumer<Node> reader) throws IOException {
    try {
      while (nextItem()) {
        reader.accept(node(here("an entry"), new Growth(content), 0));
        text.restartMeter();
      }
    } catch (MeteredText.TooLong e) {
      throw here("")
          .error("an entry is longer than " + content.megabytes() + " million characters");
    } catch (JsonProcessingException e) {
      throw invalid(e, text.ended());
    }
  }

  /** As {@link #each}, but it holds on to all, and so they count towards one limit. */
  static List<Node> all(String text, String file, FileType content) {
    try (JsonParser parser = JSON.createParser(text)) {
      return new JsonText(parser, file, 0, content).all();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<Node> all() throws IOException {
    List<Node> items = new ArrayList<>();
    Growth growth = new Growth(content);
    try {
      while (nextItem()) {
        items.add(node(here("the " + content), growth, 0));
      }
      return items;
    } catch (JsonProcessingException e) {
      throw invalid(e, false);
    }
  }

  /** Moves on to the next item, past the brackets of an array around them. */
  private boolean nextItem() throws IOException {
    JsonToken token = parser.nextToken();
    while (token == JsonToken.END_ARRAY
        || (token == JsonToken.START_ARRAY && parser.getParsingContext().getParent().inRoot())) {
      token = parser.nextToken();
    }
    return token != null;
  }

  /** The parser's message, without its excerpts of the file and its advice to programmers. */
  private RuntimeException invalid(JsonProcessingException e, boolean cutOff) {
    String message =
        String.valueOf(e.getOriginalMessage())
            .replaceAll(
                "(?s): enable `.*| \\(not recognized as .*| \\(for \\w+ starting .*|, from `[^`]*`",
                "");
    String cause =
        cutOff || message.contains("end-of-input")
            ? "the " + (file.isEmpty() ? "line" : "file") + " is cut off"
            : message
                .replace("maybe a (non-standard) comment?", "JSON has no comments")
                .replaceFirst(
                    "^Unexpected character \\('([}\\]])'.*(start field name|expected a (valid )?value).*",
                    "a key or a value is missing before $1; JSON allows no comma after the last one");
    return new Node(file, linesBefore + parser.currentLocation().getLineNr(), "", null)
        .error("not valid JSON: " + cause);
  }

  private Node here(String name) {
    return new Node(file, linesBefore + parser.currentTokenLocation().getLineNr(), name, null);
  }

  private Node node(Node place, Growth growth, int depth) throws IOException {
    growth.add(1, place, depth);
    return switch (parser.currentToken()) {
      case START_OBJECT -> place.holding(map(growth, depth));
      case START_ARRAY -> place.holding(list(Growth.itemName(place), growth, depth));
      case VALUE_NULL -> place;
      case VALUE_TRUE, VALUE_FALSE -> place.holding(parser.getBooleanValue());
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? rounded(place)
              : place.holding(parser.getLongValue());
      case VALUE_NUMBER_FLOAT -> rounded(place);
      default -> place.holding(parser.getText());
    };
  }

  /** As an id or a time it needs all its digits, so they are kept beside the double. */
  private Node rounded(Node place) throws IOException {
    double number = parser.getDoubleValue();
    if (Double.isInfinite(number)) {
      throw place.error(place.name() + " is too large a number");
    }
    return new Node(file, place.line(), place.name(), number, parser.getText());
  }

  private Map<String, Node> map(Growth growth, int depth) throws IOException {
    Map<String, Node> map = new LinkedHashMap<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      Node place = here(parser.getText());
      parser.nextToken();
      Growth.put(map, node(place, growth, depth + 1), depth);
    }
    return map;
  }

  private List<Node> list(String name, Growth growth, int depth) throws IOException {
    List<Node> list = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      list.add(node(here(name), growth, depth + 1));
    }
    return list;
  }
}
