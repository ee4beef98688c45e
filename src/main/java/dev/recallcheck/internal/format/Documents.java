package dev.recallcheck.internal.format;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Reads YAML and JSON files as editors save them, into nodes that know their lines. */
public final class Documents {
  private Documents() {}

  public static String read(Path path, FileType content) {
    try (InputStream in = open(path, content);
        MeteredText text = new MeteredText(in, content.bytes())) {
      // A pipe has no size, and is left to the meter.
      if (Files.size(path) > content.bytes()) {
        throw new MeteredText.TooLong();
      }
      StringWriter whole = new StringWriter();
      text.transferTo(whole);
      return whole.toString();
    } catch (IOException e) {
      throw unreadable(path, content, e);
    }
  }

  /** Hands over each value of a JSON Lines file or a JSON array, without holding the whole file. */
  public static void eachItem(Path path, FileType content, Consumer<Node> reader) {
    try (InputStream in = open(path, content);
        MeteredText text = new MeteredText(in, content.bytes())) {
      JsonText.each(text, path.toString(), content, reader);
    } catch (IOException e) {
      throw unreadable(path, content, e);
    }
  }

  /** The values of JSON Lines, or the items of a JSON array, in a text that has been read. */
  public static List<Node> items(String text, String file, FileType content) {
    return JsonText.all(text, file, content);
  }

  public static Node yaml(String text, String file) {
    return YamlText.one(text, file);
  }

  public static Node json(String text, String file, FileType content) {
    return JsonText.one(text, file, 1, content);
  }

  /** Parses one line. With an empty file name, errors say nothing of where it stands. */
  public static Node jsonLine(String text, String file, int line, FileType content) {
    return JsonText.one(text, file, line, content);
  }

  private static InputStream open(Path path, FileType content) throws IOException {
    if (Files.isDirectory(path)) {
      throw new SetupException(
          Show.visible("the " + content + " " + path + " is a folder, not a file"));
    }
    return Files.newInputStream(path);
  }

  private static SetupException unreadable(Path path, FileType content, IOException e) {
    String problem;
    if (e instanceof NoSuchFileException) {
      problem = "does not exist";
    } else if (e instanceof MeteredText.TooLong) {
      problem = "is larger than the limit of " + content.megabytes() + " MB";
    } else if (e instanceof EOFException) {
      problem = "is cut off in the middle of a character";
    } else if (e instanceof CharacterCodingException) {
      problem = "is not UTF-8 or UTF-16 text; save it as UTF-8";
    } else {
      problem = "cannot be read: " + Reasons.of(e);
    }
    return new SetupException(Show.visible("the " + content + " " + path + " " + problem), e);
  }

  /** Refuses a file that a later RecallCheck wrote. */
  public static void requireVersion(Node root, String what, int newest) {
    Node version = root.required("version");
    if (version.atLeast(1) > newest) {
      throw version.error(
          "the "
              + what
              + " has format version "
              + version.text()
              + ", and this RecallCheck reads up to "
              + newest
              + "; upgrade it");
    }
  }
}
