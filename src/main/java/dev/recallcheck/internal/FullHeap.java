package dev.recallcheck.internal;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A full heap. Any thread may be the one to meet it, so it never says anything about a layer. */
public final class FullHeap {
  private static final int DEEPEST_CAUSE = 20;

  private FullHeap() {}

  /** What to throw instead, if this came of a full heap. */
  public static Optional<SetupException> behind(@Nullable Throwable thrown) {
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++) {
      if (cause instanceof OutOfMemoryError error) {
        return Optional.of(of(error));
      }
      cause = cause.getCause();
    }
    return Optional.empty();
  }

  public static SetupException of(OutOfMemoryError error) {
    String advice =
        "give it more, such as -Xmx8g, which the command takes in RECALLCHECK_JAVA_OPTS";
    return new SetupException(
        "the JVM ran out of memory (" + error.getMessage() + "); " + advice, error);
  }
}
