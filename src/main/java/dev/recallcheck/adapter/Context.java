package dev.recallcheck.adapter;

import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;

/**
 * What RecallCheck gives a layer when it opens it. Only RecallCheck implements this interface, and
 * later versions may add methods to it.
 */
public interface Context {

  /** The host to connect to. No password or token is needed there. */
  String host();

  /** The port to connect to, which stays the same across server restarts; 0 without a server. */
  int port();

  /**
   * The host and port as a {@code redis://} or {@code http://} address, with the path of your own
   * service. Without a server it throws {@link IllegalStateException}.
   */
  URI url();

  /**
   * This context with the host, port and URL of the server of this name, such as {@code chroma}.
   * The context that a layer is given has those of the check's first server. A name that the check
   * does not have throws {@link IllegalStateException}.
   */
  Context server(String name);

  /**
   * A prefix for keys or collection names: 8 to 32 of {@code [a-z0-9]}, new for each scenario and
   * the same for all of its clients.
   */
  String namespace();

  /**
   * Real time plus the scenario's clock moves. A layer that uses it declares {@link Feature#CLOCK}.
   */
  Clock clock();

  /** The embedder that search results are judged by. */
  Embedder embedder();

  /**
   * The base URL, ending in {@code /v1}, at which {@link #embedder} answers as OpenAI's embeddings
   * API does. Any key will do.
   */
  URI embedderUrl();

  /** An empty scratch folder, which lasts as the {@link #namespace} does. */
  Path dir();

  /** The language model for a layer that summarises messages or extracts facts. */
  ChatModel chat();

  /** Gives the resource back, and closes it after this instance of the layer has been closed. */
  <T extends AutoCloseable> T closing(T resource);
}
