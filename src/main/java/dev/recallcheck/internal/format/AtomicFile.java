package dev.recallcheck.internal.format;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.UUID;

/** Writes files so that another check, or a crash, never sees half of one. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Makes the folder too. */
  public static void write(Path file, String content) throws IOException {
    if (isStream(file)) {
      Files.writeString(file, content, StandardOpenOption.APPEND);
      return;
    }
    Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
    Path draft = Path.of(file + "." + UUID.randomUUID() + ".tmp");
    try {
      Files.writeString(draft, content);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Deletes what {@link #write} would replace. */
  public static void delete(Path file) throws IOException {
    if (Files.isRegularFile(file) && !isStream(file)) {
      Files.deleteIfExists(file);
    }
  }

  /** A pipe, a device or a link such as /dev/stdout. To move a draft there would destroy it. */
  private static boolean isStream(Path file) {
    try {
      BasicFileAttributes entry =
          Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      return entry.isOther()
          || (entry.isSymbolicLink() && file.normalize().toString().matches("/(dev|proc)/.*"));
    } catch (IOException notThere) {
      return false;
    }
  }
}
