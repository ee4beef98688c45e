package dev.recallcheck.spi;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The protocol of a server of your own. With it the gate can hold back, reorder and drop single
 * requests.
 *
 * <pre>{@code
 * Server.of("etcd", Wire.http());
 * Server.of("mongodb", Wire.of("mongodb", new MongoFraming()));
 * }</pre>
 */
public final class Wire {
  private final String scheme;
  private final @Nullable Framing framing;

  private Wire(String scheme, @Nullable Framing framing) {
    this.scheme = scheme;
    this.framing = framing;
  }

  /** The protocol of Redis, in versions 2 and 3. Its URLs begin with {@code redis://}. */
  public static Wire resp() {
    return new Wire("redis", null);
  }

  /** HTTP/1.1 without TLS. */
  public static Wire http() {
    return new Wire("http", null);
  }

  /**
   * A protocol over TCP in which a client sends requests, and the server answers them in order.
   *
   * @param scheme what its URLs begin with, without {@code ://}
   */
  public static Wire of(String scheme, Framing framing) {
    if (!scheme.matches("[a-z][a-z0-9+.-]*")) {
      throw new IllegalStateException(
          "a wire's scheme is a word in lower case, such as mongodb, and not " + scheme);
    }
    return new Wire(scheme, Objects.requireNonNull(framing, "framing"));
  }

  /** What its URLs begin with. */
  public String scheme() {
    return scheme;
  }

  /** Empty for a wire that is built in. */
  public Optional<Framing> framing() {
    return Optional.ofNullable(framing);
  }
}
