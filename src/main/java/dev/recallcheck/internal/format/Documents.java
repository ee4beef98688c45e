package dev.recallcheck.internal.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads YAML and JSON files as editors save them, into nodes that know their lines. */
public final class Documents {
  private Documents() {}

  /** The text of a file in UTF-8 or UTF-16. Bytes that are neither become U+FFFD. */
  public static String read(Path path, FileType type) {
    // With this setting, Jackson's source is a reader that decodes as it does for a JSON file.
    JsonFactory decoder =
        JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();
    try (JsonParser parser = decoder.createParser(bytes(path, type))) {
      StringWriter text = new StringWriter();
      ((Reader) parser.getInputSource()).transferTo(text);
      return text.toString();
    } catch (IOException e) {
      throw unreadable(path.toString(), type, e);
    }
  }

  /** Parses a contract. */
  public static Node yaml(String text, String file) {
    if (text.indexOf('\ufffd') >= 0) {
      throw Node.error(file, 0, "the contract is not UTF-8 or UTF-16 text; save it as UTF-8");
    }
    return single(new YamlReader(text, file).documents(), file, FileType.CONTRACT);
  }

  public static Node json(Path path, FileType type) {
    return json(bytes(path, type), path.toString(), type);
  }

  public static Node json(byte[] bytes, String file, FileType type) {
    return single(values(jackson -> jackson.createParser(bytes), file, 1, type), file, type);
  }

  /** Parses a text that begins at a line. With an empty file name, errors give no place. */
  public static Node jsonLine(String text, String file, int line, FileType type) {
    return single(values(jackson -> jackson.createParser(text), file, line, type), file, type);
  }

  public static Node json(String text, String file, FileType type) {
    return jsonLine(text, file, 1, type);
  }

  /** The values of JSON Lines, or the items of a JSON array, in a text that has been read. */
  public static List<Node> items(String text, String file, FileType type) {
    return values(jackson -> jackson.createParser(text), file, 1, type);
  }

  /** Hands over each value of a JSON Lines file or a JSON array, without holding the whole file. */
  public static void eachItem(Path path, FileType type, Consumer<Node> consumer) {
    parse(jackson -> jackson.createParser(open(path)), path.toString(), 1, type, consumer);
  }

  private interface ParserSource {
    JsonParser open(JsonFactory jackson) throws IOException;
  }

  private static List<Node> values(ParserSource source, String file, int firstLine, FileType type) {
    List<Node> values = new ArrayList<>();
    parse(source, file, firstLine, type, values::add);
    return values;
  }

  private static void parse(
      ParserSource source, String file, int firstLine, FileType type, Consumer<Node> consumer) {
    try (JsonParser parser = source.open(JsonReader.JACKSON)) {
      new JsonReader(parser, file, firstLine, type).each(consumer);
    } catch (IOException e) {
      throw unreadable(file, type, e);
    }
  }

  private static Node single(List<Node> values, String file, FileType type) {
    if (values.isEmpty()) {
      throw Node.error(file, 0, "the " + type + " is empty");
    }
    if (values.size() > 1) {
      throw values.get(1).error("there is more after the end of the " + type);
    }
    return values.get(0);
  }

  private static InputStream open(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      throw new IOException("it is a folder, not a file");
    }
    return Files.newInputStream(path);
  }

  private static byte[] bytes(Path path, FileType type) {
    try (InputStream in = open(path)) {
      byte[] bytes = in.readNBytes(type.bytes() + 1);
      if (bytes.length > type.bytes()) {
        throw new IOException("it is larger than the limit of " + type.megabytes + " MB");
      }
      return bytes;
    } catch (IOException e) {
      throw unreadable(path.toString(), type, e);
    }
  }

  private static SetupException unreadable(String file, FileType type, IOException e) {
    String problem =
        e instanceof NoSuchFileException ? "does not exist" : "cannot be read: " + Reasons.of(e);
    return new SetupException(Show.visible("the " + type + " " + file + " " + problem), e);
  }

  /** Refuses a file that a later RecallCheck wrote. */
  public static void requireVersion(Node root, String what, int newest) {
    Node version = root.required("version");
    if (version.atLeast(1) > newest) {
      throw version.error(
          "the %s has format version %s, and this RecallCheck reads up to %s; upgrade it"
              .formatted(what, version.text(), newest));
    }
  }
}
