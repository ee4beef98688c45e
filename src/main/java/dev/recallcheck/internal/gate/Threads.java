package dev.recallcheck.internal.gate;

import dev.recallcheck.internal.Daemons;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The daemon threads that all ports share, since hundreds of ports open every second. */
final class Threads {

  private static final ExecutorService POOL =
      new ThreadPoolExecutor(
          0, Integer.MAX_VALUE, 5, TimeUnit.SECONDS, new SynchronousQueue<>(), new Daemons("gate"));

  private Threads() {}

  static void run(Runnable task) {
    POOL.execute(task);
  }
}
