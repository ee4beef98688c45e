package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.ChatModel;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.provider.ProviderAccess;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * The context of one instance.
 *
 * @param ports of each server, in the order of the check; empty if there is no server
 * @param addressed the server that its own port and URL lead to
 */
public record RunContext(
    Setup setup,
    Map<LiveServer, Integer> ports,
    LiveServer addressed,
    @Override String namespace,
    @Override Clock clock,
    @Override Embedder embedder,
    ProviderAccess provider,
    Deque<AutoCloseable> closings)
    implements Context {
  /** With the address of the first server. */
  public RunContext(
      Setup setup,
      Map<LiveServer, Integer> ports,
      String namespace,
      Clock clock,
      Embedder vectors,
      ProviderAccess provider) {
    this(
        setup,
        ports,
        setup.servers().get(0),
        namespace,
        clock,
        provider.embedder(vectors),
        provider,
        new ConcurrentLinkedDeque<>());
  }

  @Override
  public Context server(String name) {
    LiveServer named =
        ports.keySet().stream()
            .filter(server -> server.type().toString().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        "the check has no server %s; it runs on %s"
                            .formatted(Show.quoted(name), setup.server().type())));
    return new RunContext(setup, ports, named, namespace, clock, embedder, provider, closings);
  }

  @Override
  public String host() {
    return "127.0.0.1";
  }

  @Override
  public int port() {
    return ports.getOrDefault(addressed, 0);
  }

  @Override
  public URI url() {
    if (port() == 0) {
      throw new IllegalStateException("the check has no server, and so no URL");
    }
    return addressed.url(port());
  }

  @Override
  public URI embedderUrl() {
    return provider.embedderUrl();
  }

  @Override
  public ChatModel chat() {
    return provider.chat();
  }

  @Override
  public <T extends AutoCloseable> T closing(T resource) {
    closings.addFirst(resource);
    return resource;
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
