package dev.recallcheck.internal.init;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Writes all of some files or none, and overwrites nothing. */
final class NewFiles {
  private final Deque<Path> made = new ArrayDeque<>();

  private NewFiles() {}

  static void write(Map<Path, String> files) {
    List<String> obstacles =
        files.keySet().stream().flatMap(NewFiles::obstacles).distinct().toList();
    if (!obstacles.isEmpty()) {
      throw new SetupException(
          "wrote nothing, because of what is in the way: "
              + String.join(", ", obstacles)
              + ". Move it, or choose another folder with --dir");
    }
    NewFiles writer = new NewFiles();
    try {
      for (Map.Entry<Path, String> file : files.entrySet()) {
        writer.create(file.getKey(), file.getValue());
      }
    } catch (IOException e) {
      writer.undo();
      throw new SetupException("wrote nothing, because of " + Show.visible(Reasons.of(e)), e);
    }
  }

  private static Stream<String> obstacles(Path file) {
    return Stream.iterate(file, Objects::nonNull, Path::getParent)
        .filter(path -> Files.exists(path, LinkOption.NOFOLLOW_LINKS))
        .filter(path -> path.equals(file) || !Files.isDirectory(path))
        .map(path -> Show.visible(path.toString()));
  }

  private void create(Path file, String text) throws IOException {
    createParent(file);
    made.push(Files.createFile(file));
    Files.writeString(file, text);
  }

  private void createParent(Path path) throws IOException {
    Path parent = path.getParent();
    if (parent != null && !Files.isDirectory(parent)) {
      createParent(parent);
      made.push(Files.createDirectory(parent));
    }
  }

  private void undo() {
    for (Path path : made) {
      try {
        Files.delete(path);
      } catch (IOException e) {
        throw new SetupException("cannot finish, nor remove " + Show.visible(path.toString()), e);
      }
    }
  }
}
