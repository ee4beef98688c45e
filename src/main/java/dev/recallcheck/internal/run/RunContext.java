package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Embedder;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;

/**
 * The context of one instance.
 *
 * @param port 0 if there is no server
 */
public record RunContext(
    Setup setup,
    @Override int port,
    @Override String namespace,
    @Override Clock clock,
    @Override Embedder embedder)
    implements Context {
  public RunContext {
    embedder = setup.resources().watched(embedder);
  }

  @Override
  public String host() {
    return "127.0.0.1";
  }

  @Override
  public URI url() {
    if (port == 0) {
      throw new IllegalStateException("the check has no server, and so no URL");
    }
    return setup.server().url(port);
  }

  @Override
  public URI embedderUrl() {
    return setup.resources().embedderUrl();
  }

  @Override
  public Path dir() {
    return setup.resources().dir(namespace);
  }

  /** Whether this instance serves every client. */
  public boolean shared() {
    return setup.shared();
  }
}
