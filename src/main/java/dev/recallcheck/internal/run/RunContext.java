package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.internal.gate.Protocol;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;

/**
 * The context of one instance.
 *
 * @param port 0 if there is no server
 */
public record RunContext(
    Rig rig,
    @Override int port,
    @Override String namespace,
    @Override Clock clock,
    @Override Embedder embedder)
    implements Context {
  public RunContext {
    embedder = rig.supplies().watched(embedder);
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
    String scheme = rig.server().protocol() == Protocol.RESP ? "redis" : "http";
    return URI.create(scheme + "://" + host() + ":" + port + rig.server().path());
  }

  @Override
  public URI embedderUrl() {
    return rig.supplies().embedderUrl();
  }

  @Override
  public Path dir() {
    return rig.supplies().dir(namespace);
  }

  /** Whether this instance serves every client. */
  public boolean shared() {
    return rig.subject().topology() == Subject.Topology.SHARED;
  }
}
