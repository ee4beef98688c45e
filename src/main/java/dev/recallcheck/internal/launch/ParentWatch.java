package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.Daemons;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Ends this JVM, and so its servers, when the process that {@code -Drecallcheck.parent} names has
 * gone. The Python and Node packages name themselves, since they cannot pass a SIGKILL on.
 */
public final class ParentWatch {
  private static final Duration PAUSE = Duration.ofMillis(250);
  private static final int AS_IF_TERMINATED = 143;

  private ParentWatch() {}

  public static void start() {
    Long parent = Long.getLong("recallcheck.parent");
    if (parent != null) {
      new Daemons("parent").newThread(() -> exitAfter(parent)).start();
    }
  }

  private static void exitAfter(long parent) {
    while (isAncestor(parent)) {
      LockSupport.parkNanos(PAUSE.toNanos());
    }
    System.exit(AS_IF_TERMINATED);
  }

  /**
   * A dead process counts as alive until it is reaped, but it loses its children at once. A script
   * that stands in for {@code java} may be in between.
   */
  private static boolean isAncestor(long pid) {
    return Stream.iterate(
            ProcessHandle.current(), Objects::nonNull, each -> each.parent().orElse(null))
        .anyMatch(each -> each.pid() == pid);
  }
}
