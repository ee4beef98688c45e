package dev.recallcheck.internal;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Lifts the time limits while a debugger is attached to this JVM or to a child of it. */
public final class Debugger {
  /** The debug agent has this thread only while a debugger is connected to it. */
  private static final String AGENT_THREAD = "JDWP Command Reader";

  private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private static final boolean HAS_AGENT =
      ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
          .anyMatch(argument -> argument.contains("jdwp"));

  private static final Set<ProcessHandle> CHILDREN = new HashSet<>();
  private static long lookedAt = System.nanoTime() - LOOK_NANOS;
  private static long liftedUntil = System.nanoTime();
  private static boolean inThisJvm;

  private Debugger() {}

  /** Notes what a child says of itself. */
  public static synchronized void note(ProcessHandle child, boolean attached) {
    if (attached && CHILDREN.add(child)) {
      announce("the child process " + child.pid() + " runs under a debugger");
    } else if (!attached && CHILDREN.remove(child)) {
      left();
    }
  }

  /** Whether a call may be standing at a breakpoint, or has only just left one. */
  public static synchronized boolean attached() {
    if (HAS_AGENT && System.nanoTime() - lookedAt >= LOOK_NANOS) {
      lookedAt = System.nanoTime();
      boolean before = inThisJvm;
      inThisJvm = threadDump().contains(AGENT_THREAD);
      if (inThisJvm && !before) {
        announce("a debugger is attached");
      } else if (before && !inThisJvm) {
        left();
      }
    }
    CHILDREN.removeIf(child -> !child.isAlive());
    return inThisJvm || !CHILDREN.isEmpty() || liftedUntil - System.nanoTime() > 0;
  }

  /** Only this list of the threads has the agent's own. It is empty if the JVM offers none. */
  private static String threadDump() {
    try {
      return (String)
          ManagementFactory.getPlatformMBeanServer()
              .invoke(
                  new ObjectName("com.sun.management:type=DiagnosticCommand"),
                  "threadPrint",
                  new Object[] {new String[0]},
                  new String[] {String[].class.getName()});
    } catch (JMException e) {
      return "";
    }
  }

  /** A call that the debugger lets go is overdue already, so it gets the usual time anew. */
  private static void left() {
    liftedUntil = System.nanoTime() + UserThreads.HANG_LIMIT.toNanos();
  }

  private static void announce(String cause) {
    System.err.println(
        "recallcheck: " + cause + ", so calls have no time limit, and a hang is not reported");
  }

  /**
   * Waits for the result, and past the limit for as long as a debugger is attached. A limit below
   * the hang limit holds even so: it is only a grace for an instance that has been given up on.
   */
  public static <T extends @Nullable Object> T await(Future<T> result, Duration limit)
      throws InterruptedException, ExecutionException, TimeoutException {
    while (true) {
      // Looking first means that a debugger which leaves during the wait has been seen.
      attached();
      try {
        return result.get(limit.toMillis(), TimeUnit.MILLISECONDS);
      } catch (TimeoutException e) {
        if (limit.compareTo(UserThreads.HANG_LIMIT) < 0 || !attached()) {
          throw e;
        }
      }
    }
  }
}
