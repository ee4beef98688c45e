package dev.recallcheck.internal.server;

import java.time.Duration;
import java.util.Optional;

/** A store whose insides we do not know, and so never empty, stop or age. */
abstract class UnmanagedServer implements LiveServer {
  @Override
  public final boolean owned() {
    return false;
  }

  @Override
  public final void clean() {}

  @Override
  public final void advance(Duration by) {}

  @Override
  public final Optional<Duration> timeToLive(byte[] key) {
    return Optional.empty();
  }

  @Override
  public final void close() {}
}
