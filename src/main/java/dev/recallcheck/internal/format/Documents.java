package dev.recallcheck.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads YAML and JSON files as editors save them, into nodes that know their lines. */
public final class Documents {
  private Documents() {}

  /** The text of a file in UTF-8 or UTF-16. */
  public static String read(Path path, FileType type) {
    try (InputStream in = open(path)) {
      byte[] bytes = in.readNBytes(type.bytes() + 1);
      if (bytes.length > type.bytes()) {
        throw new IOException("it is larger than the limit of " + type.megabytes + " MB");
      }
      return text(bytes);
    } catch (IOException e) {
      throw unreadable(path.toString(), type, e);
    }
  }

  /** Throws {@link CharacterCodingException} if the bytes are neither UTF-8 nor UTF-16. */
  public static String text(byte[] bytes) throws IOException {
    StringWriter text = new StringWriter();
    decode(new ByteArrayInputStream(bytes)).transferTo(text);
    return text.toString();
  }

  /** Parses a contract. */
  public static Node yaml(String text, String file) {
    return single(new YamlReader(text, file).documents(), file, FileType.CONTRACT);
  }

  public static Node json(String text, String file, FileType type) {
    return jsonLine(text, file, 1, type);
  }

  /** Parses a text that begins at a line. With an empty file name, errors give no place. */
  public static Node jsonLine(String text, String file, int line, FileType type) {
    return single(values(text, file, line, type), file, type);
  }

  /** The values of JSON Lines, or the items of a JSON array, in a text that has been read. */
  public static List<Node> items(String text, String file, FileType type) {
    return values(text, file, 1, type);
  }

  /** Hands over each value of a JSON Lines file or a JSON array, without holding the whole file. */
  public static void eachItem(Path path, FileType type, Consumer<Node> consumer) {
    ReadAhead items = new ReadAhead(consumer);
    try (InputStream in = open(path)) {
      new JsonReader(decode(in), path.toString(), 1, type).each(items::add);
    } catch (IOException e) {
      throw unreadable(path.toString(), type, e);
    } finally {
      items.finish();
    }
  }

  private static List<Node> values(String text, String file, int firstLine, FileType type) {
    try {
      List<Node> values = new ArrayList<>();
      new JsonReader(new StringReader(text), file, firstLine, type)
          .each((value, size) -> values.add(value));
      return values;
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

  /** Jackson finds the encoding. The JDK decodes, since Jackson would let some bad bytes pass. */
  private static Reader decode(InputStream bytes) throws IOException {
    byte[] head = {' ', ' ', ' ', ' '};
    PushbackInputStream in = new PushbackInputStream(bytes, head.length);
    in.unread(head, 0, in.readNBytes(head, 0, head.length));
    try (JsonParser parser = JsonReader.JACKSON.createParser(new ByteArrayInputStream(head))) {
      Charset charset =
          parser.getInputSource() instanceof InputStreamReader utf16
              ? Charset.forName(utf16.getEncoding())
              : UTF_8;
      Reader text = new BufferedReader(new InputStreamReader(in, charset.newDecoder()));
      text.mark(1);
      if (text.read() != '\ufeff') {
        text.reset();
      }
      return text;
    }
  }

  private static SetupException unreadable(String file, FileType type, IOException e) {
    String problem = "cannot be read: " + Reasons.of(e);
    if (e instanceof NoSuchFileException) {
      problem = "does not exist";
    } else if (e instanceof CharacterCodingException) {
      problem = "is not UTF-8 or UTF-16 text, or is cut off in a character; save it as UTF-8";
    }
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
