package dev.recallcheck.internal;

import java.util.concurrent.ThreadFactory;

/** Makes threads that keep no JVM alive. Their name follows {@code recallcheck-}. */
public record Daemons(String name) implements ThreadFactory {
  @Override
  public Thread newThread(Runnable task) {
    Thread thread = new Thread(task, "recallcheck-" + name);
    thread.setDaemon(true);
    return thread;
  }
}
