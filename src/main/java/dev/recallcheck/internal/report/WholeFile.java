package dev.recallcheck.internal.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.UUID;

/** Writes files so that another check, or a crash, never sees half of one. */
public final class WholeFile {
  private WholeFile() {}

  /** Makes the folder too. */
  public static void write(Path file, String content) throws IOException {
    Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
    Path draft = Path.of(file + "." + UUID.randomUUID() + ".tmp");
    try {
      Files.writeString(draft, content);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
