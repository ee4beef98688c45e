package dev.recallcheck.internal;

/** Something to do if the JVM ends before this is closed. */
public final class ExitHook implements AutoCloseable {
  private final Thread thread;

  public ExitHook(Runnable action) {
    this.thread = new Thread(action, "recallcheck-exit");
    Runtime.getRuntime().addShutdownHook(thread);
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(thread);
    } catch (IllegalStateException ignored) {
      // The JVM is ending already.
    }
  }
}
