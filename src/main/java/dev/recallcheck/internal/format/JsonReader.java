package dev.recallcheck.internal.format;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Makes nodes of the values that Jackson parses. */
final class JsonReader {
  static final JsonFactory JACKSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(FileType.DEEPEST)
                  .maxStringLength(FileType.HISTORY.bytes())
                  .build())
          // A word that lacks its quotes may be a secret, so an error shows only how it begins.
          .errorReportConfiguration(
              ErrorReportConfiguration.builder().maxErrorTokenLength(5).build())
          // A history may have any number of metadata keys, whose hashes may then collide.
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .build();

  private final JsonParser parser;
  private final String file;
  private final int linesBefore;
  private final FileType type;
  private int values;

  JsonReader(JsonParser parser, String file, int firstLine, FileType type) {
    this.parser = parser;
    this.file = file;
    this.linesBefore = firstLine - 1;
    this.type = type;
  }

  /** Hands over each value at the top of the text, and holds on to none. */
  void each(Consumer<Node> consumer) throws IOException {
    try {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (!type.hasItems() || !isOuterBracket(token)) {
          consumer.accept(node(here(type.rootName())));
        }
        if (type == FileType.HISTORY) {
          values = 0;
        }
      }
    } catch (JsonParseException e) {
      throw Node.error(file, linesBefore + e.getLocation().getLineNr(), problem(e));
    } catch (StreamConstraintsException e) {
      throw here("")
          .error(
              parser.getParsingContext().getNestingDepth() > FileType.DEEPEST
                  ? "values are nested more than " + FileType.DEEPEST + " deep"
                  : "a text is longer than 16 million characters, or a key or a number too long");
    }
  }

  private boolean isOuterBracket(JsonToken token) {
    return token == JsonToken.END_ARRAY
        || (token == JsonToken.START_ARRAY && parser.getParsingContext().getNestingDepth() == 1);
  }

  private String problem(JsonParseException e) {
    if (e instanceof JsonEOFException) {
      return "not valid JSON: the " + (file.isEmpty() ? "line" : "file") + " is cut off";
    }
    // After their first clause, some messages tell programmers which feature to enable.
    String message = e.getOriginalMessage();
    String reason = message.contains("Feature") ? message.split(": ", 2)[0] : message;
    return "not valid JSON at column " + e.getLocation().getColumnNr() + ": " + reason;
  }

  private Node here(String name) {
    return new Node(file, linesBefore + parser.currentTokenLocation().getLineNr(), name, null);
  }

  private Node node(Node place) throws IOException {
    type.requireRoom(++values, place);
    return switch (parser.currentToken()) {
      case START_OBJECT -> place.holding(map());
      case START_ARRAY -> place.holding(list(place.itemName()));
      case VALUE_NULL -> place;
      case VALUE_TRUE, VALUE_FALSE -> place.holding(parser.getBooleanValue());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(place);
      default -> place.holding(parser.getText());
    };
  }

  private Node number(Node place) throws IOException {
    JsonParser.NumberType size = parser.getNumberType();
    if (size == JsonParser.NumberType.INT || size == JsonParser.NumberType.LONG) {
      return place.holding(parser.getLongValue());
    }
    if (Double.isInfinite(parser.getDoubleValue())) {
      throw place.error(place.name() + " is too large a number");
    }
    // As an id or a time it needs all its digits, so they are kept beside the double.
    return new Node(file, place.line(), place.name(), parser.getDoubleValue(), parser.getText());
  }

  private Map<String, Node> map() throws IOException {
    Map<String, Node> map = new LinkedHashMap<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      Node place = here(parser.getText());
      parser.nextToken();
      node(place).addTo(map);
    }
    return map;
  }

  private List<Node> list(String itemName) throws IOException {
    List<Node> list = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      list.add(node(here(itemName)));
    }
    return list;
  }
}
