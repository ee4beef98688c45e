package dev.recallcheck.internal.gate;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The daemon threads that all ports share, since hundreds of ports open every second. */
final class Threads {
  private static final AtomicInteger COUNT = new AtomicInteger();
  private static final ExecutorService POOL =
      new ThreadPoolExecutor(
          0, Integer.MAX_VALUE, 5, TimeUnit.SECONDS, new SynchronousQueue<>(), Threads::create);

  private Threads() {}

  static void run(Runnable task) {
    POOL.execute(task);
  }

  private static Thread create(Runnable worker) {
    Thread thread = new Thread(worker, "recallcheck-gate-" + COUNT.incrementAndGet());
    thread.setDaemon(true);
    return thread;
  }
}
