package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.UserThreads;
import dev.recallcheck.internal.gate.GatedWire;
import dev.recallcheck.spi.ServerAction;
import java.net.URI;
import java.time.Duration;

/** A server that a user's test declares, and that we started. */
final class StartedOwnServer extends StartedServer {
  /** A client may give up on a request after this long, and the layer then seems to fail. */
  private static final Duration SUSPICIOUS_WAIT = Duration.ofMillis(500);

  private final OwnServerType type;
  private final GatedWire wire;

  StartedOwnServer(OwnServerType type, ServerRunner runner) {
    super(runner);
    this.type = type;
    this.wire = type.newWire();
  }

  @Override
  public GatedWire wire() {
    return wire;
  }

  @Override
  protected String name() {
    return type.name();
  }

  @Override
  protected boolean empty() {
    wire.forgetEndedWaits();
    ServerAction cleaner = type.cleaner();
    URI url = directUrl();
    return cleaner != null
        && UserThreads.guarded(
            "the cleaner of " + type,
            () -> {
              cleaner.on(url);
              return true;
            });
  }

  @Override
  protected void afterReplace() {}

  @Override
  public void requireAlone() {
    wire.requireNoWaitOf(UserThreads.HANG_LIMIT.dividedBy(2));
  }

  @Override
  public synchronized void requireSound() {
    wire.requireNoWaitOf(SUSPICIOUS_WAIT);
    super.requireSound();
  }
}
