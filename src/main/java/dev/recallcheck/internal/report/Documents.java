package dev.recallcheck.internal.report;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.model.Show;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads YAML and JSON files as editors save them, into nodes that know their lines. */
public final class Documents {
  private static final int MOST_BYTES = 16 << 20;
  private static final int DEEPEST = 100;
  private static final com.fasterxml.jackson.core.JsonFactory JSON =
      new com.fasterxml.jackson.core.JsonFactory();
  private static final YAMLFactory YAML = new YAMLFactory();

  private Documents() {}

  public static String read(Path path, String what) {
    try (InputStream in = open(path, what)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new SetupException(shown(path) + " is larger than 16 MB, which no " + what + " is");
      }
      String text = charset(bytes).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.startsWith("\ufeff") ? text.substring(1) : text;
    } catch (IOException e) {
      throw unreadable(path, what, e);
    }
  }

  private static InputStream open(Path path, String what) throws IOException {
    if (Files.isDirectory(path)) {
      throw new SetupException("the " + what + " " + shown(path) + " is a folder, not a file");
    }
    return Files.newInputStream(path);
  }

  private static SetupException unreadable(Path path, String what, IOException e) {
    if (e instanceof NoSuchFileException) {
      return new SetupException("the " + what + " " + shown(path) + " does not exist", e);
    }
    return e instanceof CharacterCodingException
        ? new SetupException(shown(path) + " is not UTF-8 or UTF-16 text; save it as UTF-8", e)
        : new SetupException("cannot read the " + what + " " + shown(path) + ": " + e, e);
  }

  /**
   * Hands over each value of a JSON Lines file, or each item of a JSON array, without holding the
   * file in memory. A fraction directly under an item stays text, which keeps all its digits.
   */
  static void eachItem(Path path, String what, Consumer<Node> reader) {
    Source source = new Source(path.toString(), 0, true);
    try (InputStream in = open(path, what);
        MeteredText text = new MeteredText(in, MOST_BYTES);
        JsonParser parser = JSON.createParser(text)) {
      try {
        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
          boolean outer =
              token == JsonToken.START_ARRAY && parser.getParsingContext().getParent().inRoot();
          if (!outer && token != JsonToken.END_ARRAY) {
            reader.accept(node(parser, source, source.at(parser, "an entry"), 0));
            text.restartMeter();
          }
        }
      } catch (MeteredText.TooLong e) {
        throw source.at(parser, "").error("an entry is longer than 16 million characters");
      } catch (JsonProcessingException e) {
        throw new Node(source.file(), parser.currentLocation().getLineNr(), "", null)
            .error(
                "not valid JSON: "
                    + (text.ended() ? "the file is cut off" : cause(e, source.file())));
      }
    } catch (IOException e) {
      throw unreadable(path, what, e);
    }
  }

  private static String shown(Path path) {
    return Show.visible(path.toString());
  }

  /** Both formats begin with an ASCII character, so UTF-16 shows even without a byte order mark. */
  static Charset charset(byte[] bytes) {
    if (bytes.length < 2) {
      return StandardCharsets.UTF_8;
    }
    if (bytes[1] == 0 || bytes[1] == (byte) 0xfe) {
      return StandardCharsets.UTF_16LE;
    }
    return bytes[0] == 0 || bytes[0] == (byte) 0xfe
        ? StandardCharsets.UTF_16BE
        : StandardCharsets.UTF_8;
  }

  static Node yaml(String text, String file, String what) {
    // Text that is copied from a web page has no-break spaces, which YAML takes for letters.
    return parse(YAML, text.replace('\u00a0', ' '), file, 1, what);
  }

  static Node json(String text, String file, String what) {
    return parse(JSON, text, file, 1, what);
  }

  /** Parses one line. With an empty file name, errors say nothing of where it stands. */
  public static Node jsonLine(String text, String file, int line, String what) {
    return parse(JSON, text, file, line, what);
  }

  private static Node parse(
      com.fasterxml.jackson.core.JsonFactory format,
      String text,
      String file,
      int firstLine,
      String what) {
    Node whole = new Node(file, 0, "the " + what, null);
    Source source = new Source(file, firstLine - 1, false);
    try (JsonParser parser = format.createParser(text)) {
      if (parser.nextToken() == null) {
        throw whole.error("the " + what + " is empty");
      }
      Node root = node(parser, source, source.at(parser, whole.name()), 0);
      if (parser.nextToken() != null && !parser.getText().isEmpty()) {
        throw source.at(parser, "").error("there is more after the end of the " + what);
      }
      return root;
    } catch (JsonProcessingException e) {
      JsonLocation location = e.getLocation();
      Node place =
          new Node(
              file, location == null ? 0 : source.linesBefore() + location.getLineNr(), "", null);
      throw place.error("not valid " + format.getFormatName() + ": " + cause(e, file));
    } catch (IOException e) {
      throw whole.error(String.valueOf(e.getMessage()));
    }
  }

  /** A parser's message without its excerpts of the file, or its advice to programmers. */
  private static String cause(JsonProcessingException e, String file) {
    String message =
        String.valueOf(e.getOriginalMessage())
            .replaceAll(": enable `.*| \\(not recognized as .*", "");
    return message.contains("end-of-input")
        ? "the " + (file.isEmpty() ? "line" : "file") + " is cut off"
        : message
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith(" "))
            .collect(Collectors.joining(", "));
  }

  private record Source(String file, int linesBefore, boolean keepsDigits) {
    Node at(JsonParser parser, String name) {
      return new Node(file, linesBefore + parser.currentTokenLocation().getLineNr(), name, null);
    }
  }

  private static Node node(JsonParser parser, Source source, Node place, int depth)
      throws IOException {
    if (depth > DEEPEST) {
      throw place.error("values are nested more than " + DEEPEST + " deep");
    }
    if (parser instanceof YAMLParser yaml && yaml.isCurrentAlias()) {
      throw place.error("YAML aliases are not supported; write the value out");
    }
    return new Node(place.file(), place.line(), place.name(), value(parser, source, place, depth));
  }

  private static @Nullable Object value(JsonParser parser, Source source, Node place, int depth)
      throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      Map<String, Node> map = new LinkedHashMap<>();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        Node child = source.at(parser, parser.getText());
        parser.nextToken();
        if (map.put(child.name(), node(parser, source, child, depth + 1)) != null) {
          throw child.error("the key " + Show.quoted(child.name()) + " is given twice");
        }
      }
      return map;
    }
    if (token == JsonToken.START_ARRAY) {
      List<Node> list = new ArrayList<>();
      String name = "an item of " + place.name();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        list.add(node(parser, source, source.at(parser, name), depth + 1));
      }
      return list;
    }
    if (token == JsonToken.VALUE_NULL) {
      return null;
    }
    // YAML guesses types in surprising ways, such as 010 for eight, so its scalars stay text.
    if (parser instanceof YAMLParser) {
      return parser.getText().isEmpty() ? null : parser.getText();
    }
    return switch (token) {
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? (Object) parser.getDoubleValue()
              : (Object) parser.getLongValue();
      case VALUE_NUMBER_FLOAT ->
          source.keepsDigits() && depth == 1 ? parser.getText() : (Object) parser.getDoubleValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> parser.getText();
    };
  }
}
