package dev.recallcheck.internal;

import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Map;
import java.util.Objects;

/** Why a file, a process or a connection failed, in words that name no Java class. */
public final class Reasons {
  /** The message of each of these is only a path or a host. */
  private static final Map<Class<?>, String> BY_CLASS =
      Map.of(
          NoSuchFileException.class, "no such file or folder",
          AccessDeniedException.class, "permission denied",
          FileAlreadyExistsException.class, "a file is in the way",
          NotDirectoryException.class, "not a folder",
          DirectoryNotEmptyException.class, "a folder is in the way",
          UnknownHostException.class, "no such host");

  private Reasons() {}

  public static String of(Throwable failure) {
    Throwable cause = failure.getCause();
    String message = failure.getMessage();
    // An exception that only wraps another takes that one's class name for its message.
    if (cause != null && (message == null || message.equals(cause.toString()))) {
      return of(cause);
    }
    String words = BY_CLASS.get(failure.getClass());
    return words != null
        ? message + ": " + words
        : Objects.requireNonNullElse(message, "the system gave no reason");
  }
}
