package dev.recallcheck.internal.launch;

/** A store whose insides we do not know, and so never empty, stop or age. */
abstract class UnmanagedServer implements LiveServer {
  @Override
  public final boolean owned() {
    return false;
  }

  @Override
  public final void clean() {}

  @Override
  public final void close() {}
}
