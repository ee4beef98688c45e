package dev.recallcheck.internal.run;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.List;

/** Asks the JVM whether a client's thread waits for a lock that another client holds. */
final class Blocking {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private Blocking() {}

  static boolean waitsForAnother(Flight flight, List<Flight> flights) {
    Thread thread = flight.thread;
    if (thread == null || thread.getState() == Thread.State.RUNNABLE) {
      return false;
    }
    ThreadInfo info = THREADS.getThreadInfo(thread.getId());
    return info != null
        && flights.stream()
            .anyMatch(
                other ->
                    !other.done
                        && other.thread != null
                        && other.thread.getId() == info.getLockOwnerId());
  }

  /** Whether the thread is computing, or has yet to be given a core. */
  static boolean isBusy(Flight flight) {
    Thread thread = flight.thread;
    return thread == null
        || (flight.travelling == 0
            && (thread.getState() == Thread.State.RUNNABLE || flight.instance.layer().computing()));
  }
}
