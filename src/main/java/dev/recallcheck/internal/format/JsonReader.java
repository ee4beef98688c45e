package dev.recallcheck.internal.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes nodes of the values that Jackson parses. It keeps the limits itself, since a user's build
 * may pin a Jackson as old as 2.13, which has no settings for them.
 */
final class JsonReader {
  static final JsonFactory JACKSON =
      JsonFactory.builder()
          .disable(StreamReadFeature.INCLUDE_SOURCE_IN_LOCATION)
          // A history may have any number of metadata keys, whose hashes may then collide.
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .build();

  private final JsonParser parser;
  private final String file;
  private final int linesBefore;
  private final FileType type;

  private final @Nullable RecentTexts texts;
  private int values;
  private int characters;

  JsonReader(Reader text, String file, int firstLine, FileType type) throws IOException {
    this.parser = JACKSON.createParser(text);
    this.file = file;
    this.linesBefore = firstLine - 1;
    this.type = type;

    this.texts = type == FileType.HISTORY ? new RecentTexts() : null;
  }

  /** Hands over each value at the top of the text with its characters, and holds on to none. */
  void each(ObjIntConsumer<Node> consumer) throws IOException {
    try (parser) {
      for (JsonToken token = next(); token != null; token = next()) {
        if (!type.hasItems() || !isOuterBracket(token)) {
          consumer.accept(node(line(), type.rootName(), 0), characters);
        }
        if (type == FileType.HISTORY) {
          values = 0;
          characters = 0;
        }
      }
    } catch (JsonParseException e) {
      throw Node.error(file, linesBefore + e.getLocation().getLineNr(), problem(e));
    } catch (JsonProcessingException pastJacksonsLimits) {
      throw Node.error(
          file,
          line(),
          "a text is longer than 20 million characters, or a key or a number too long");
    }
  }

  private JsonToken next() throws IOException {
    JsonToken token = parser.nextToken();
    characters += parser.getTextLength();
    if (characters > type.bytes()) {
      throw Node.error(
          file,
          line(),
          type.rootName() + " is longer than " + type.megabytes + " million characters");
    }
    return token;
  }

  private boolean isOuterBracket(JsonToken token) {
    return token == JsonToken.END_ARRAY
        || (token == JsonToken.START_ARRAY && parser.getParsingContext().getParent().inRoot());
  }

  private String problem(JsonParseException e) {
    if (e instanceof JsonEOFException) {
      return "not valid JSON: the " + (file.isEmpty() ? "line" : "file") + " is cut off";
    }
    // A word that lacks its quotes may be a secret, so an error shows only how it begins.
    String message = e.getOriginalMessage().replaceFirst("(?<=token '[^']{5})[^']+", "...");
    // After their first clause, some messages tell programmers which feature to enable.
    String reason = message.contains("Feature") ? message.split(": ", 2)[0] : message;
    return "not valid JSON at column " + e.getLocation().getColumnNr() + ": " + reason;
  }

  private int line() {
    return linesBefore + parser.currentTokenLocation().getLineNr();
  }

  private Node node(int line, String name, int depth) throws IOException {
    type.requireRoom(++values, depth, file, line);
    JsonToken token = parser.currentToken();
    Object value =
        token == JsonToken.VALUE_STRING
            ? text()
            : switch (token) {
              case START_OBJECT -> map(depth + 1);
              case START_ARRAY -> list(Node.itemName(name), depth + 1);
              case VALUE_NULL -> null;
              case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
              default -> number(line, name);
            };
    // As an id or a time a double needs all its digits, so they are kept beside it.
    return new Node(file, line, name, value, value instanceof Double ? parser.getText() : null);
  }

  private String text() throws IOException {
    int from = parser.getTextOffset();
    int length = parser.getTextLength();
    return texts == null || length > RecentTexts.LONGEST
        ? parser.getText()
        : texts.of(parser.getTextCharacters(), from, from + length);
  }

  private Object number(int line, String name) throws IOException {
    JsonParser.NumberType size = parser.getNumberType();
    if (size == JsonParser.NumberType.INT || size == JsonParser.NumberType.LONG) {
      return parser.getLongValue();
    }
    if (Double.isInfinite(parser.getDoubleValue())) {
      throw Node.error(file, line, name + " is too large a number");
    }
    return parser.getDoubleValue();
  }

  private Map<String, Node> map(int depth) throws IOException {
    Map<String, Node> map = new LinkedHashMap<>();
    while (next() == JsonToken.FIELD_NAME) {
      int line = line();
      String name = parser.getText();
      next();
      node(line, name, depth).addTo(map);
    }
    return map;
  }

  private List<Node> list(String itemName, int depth) throws IOException {
    List<Node> list = new ArrayList<>();
    while (next() != JsonToken.END_ARRAY) {
      list.add(node(line(), itemName, depth));
    }
    return list;
  }
}
