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
    Deque<Path> made = new ArrayDeque<>();
    try {
      for (Map.Entry<Path, String> file : files.entrySet()) {
        createParent(file.getKey(), made);
        made.push(Files.createFile(file.getKey()));
        Files.writeString(file.getKey(), file.getValue());
      }
    } catch (IOException e) {
      made.forEach(NewFiles::delete);
      throw new SetupException("wrote nothing, because of " + Show.visible(Reasons.of(e)), e);
    }
  }

  private static Stream<String> obstacles(Path file) {
    return Stream.iterate(file, Objects::nonNull, Path::getParent)
        .filter(path -> Files.exists(path, LinkOption.NOFOLLOW_LINKS))
        .filter(path -> path.equals(file) || !Files.isDirectory(path))
        .map(path -> Show.visible(path.toString()));
  }

  private static void createParent(Path path, Deque<Path> made) throws IOException {
    Path parent = path.getParent();
    if (parent != null && !Files.isDirectory(parent)) {
      createParent(parent, made);
      made.push(Files.createDirectory(parent));
    }
  }

  private static void delete(Path path) {
    try {
      Files.delete(path);
    } catch (IOException e) {
      throw new SetupException("cannot finish, nor remove " + Show.visible(path.toString()), e);
    }
  }
}
