package dev.recallcheck.internal.triage;

import dev.recallcheck.internal.Daemons;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The threads of this JVM that belong neither to it nor to RecallCheck, and so may be a layer's.
 */
final class OtherThreads {
  /** A cleaner and an idle worker wait with a time limit, but nothing is due when that ends. */
  private static final Set<String> IDLE =
      Set.of("java.lang.ref.ReferenceQueue.remove", "java.util.concurrent.ForkJoinPool.awaitWork");

  private OtherThreads() {}

  /** Those that run, or that will by themselves, as the thread behind any timer does. */
  static List<Thread> thatMayWake() {
    return Thread.getAllStackTraces().entrySet().stream()
        .filter(each -> isOther(each.getKey()) && !isIdle(each.getKey(), each.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  private static boolean isOther(Thread thread) {
    ThreadGroup group = thread.getThreadGroup();
    boolean ofJvm = group == null || group.getParent() == null;
    return !ofJvm && !Daemons.made(thread) && !thread.equals(Thread.currentThread());
  }

  private static boolean isIdle(Thread thread, StackTraceElement[] stack) {
    return thread.getState() == Thread.State.WAITING
        || Stream.of(stack)
            .anyMatch(frame -> IDLE.contains(frame.getClassName() + "." + frame.getMethodName()));
  }
}
