package dev.recallcheck.internal.format;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The files that are packed into the jar. */
public final class Resources {
  private Resources() {}

  /** {@code path} is below {@code dev/recallcheck/}. */
  public static String text(String path) {
    try (InputStream in = Resources.class.getResourceAsStream("/dev/recallcheck/" + path)) {
      return new String(Objects.requireNonNull(in, path).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
