package dev.recallcheck.internal;

import java.util.concurrent.ThreadFactory;

/** Makes threads that keep no JVM alive. Their name follows {@code recallcheck-}. */
public record Daemons(String name) implements ThreadFactory {
  private static final String PREFIX = "recallcheck-";

  public static boolean made(Thread thread) {
    return thread.getName().startsWith(PREFIX);
  }

  @Override
  public Thread newThread(Runnable task) {
    Thread thread = new Thread(task, PREFIX + name);
    thread.setDaemon(true);
    return thread;
  }
}
