package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Protocol;
import dev.recallcheck.internal.gate.Upstream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A real server that is ready for scenarios. A method that cannot do its job throws {@link
 * dev.recallcheck.internal.SetupException}.
 */
public interface LiveServer extends Upstream, AutoCloseable {

  ServerType type();

  @Override
  default Protocol protocol() {
    return type() == ServerType.REDIS ? Protocol.RESP : Protocol.HTTP;
  }

  /** What follows the port in the address that a layer is given. */
  default String path() {
    return "";
  }

  /**
   * Name, version and origin for the summary, such as {@code Redis 8.8.0 (process)}. No secrets.
   */
  String description();

  /** Whether we started it, and so may restart and kill it. */
  boolean owned();

  /** Removes all that earlier scenarios left, whatever names they used. */
  void clean();

  /** Makes it ready for a scenario, which must not meet what earlier ones left. */
  default void prepare() {
    clean();
  }

  /** Told of each request of the layer, with the namespace of the scenario that sent it. */
  default void observe(Exchange exchange, String namespace) {}

  /** Whether this scenario may have met what {@link #prepare} left, and so proves nothing. */
  default boolean metLeftovers() {
    return false;
  }

  /** Like {@link #clean}, but may leave what earlier scenarios kept under their own namespaces. */
  default void tidy() {
    clean();
  }

  /**
   * Like {@link #clean}, but a server of our own is replaced, in case a scenario has damaged it.
   */
  default void renew() {
    clean();
  }

  /**
   * Throws if a failure may not be the layer's: a server of our own has ended or run out of disk,
   * or on a user's server a request has been denied since it was cleaned.
   */
  default void requireSound() {}

  /** Throws if somebody else has used the database of a user's server. */
  default void requireAlone() {}

  /** Says that the scenario to come will restart or kill it. It is clean, and stays so. */
  default void expectRestart() {}

  /**
   * The port of 127.0.0.1 on which a layer may reach it past the gate, until it is next cleaned.
   */
  default OptionalInt directPort() {
    return OptionalInt.empty();
  }

  /** Stops it in good order and starts it over the same data. Returns when it serves again. */
  default void restart() {
    throw new SetupException("RecallCheck never restarts a server that it did not start.");
  }

  /** Kills it and starts it over the same data. Returns when it serves again. */
  default void kill() {
    throw new SetupException("RecallCheck never kills a server that it did not start.");
  }

  /** Brings every expiry that the server keeps nearer by this much, and removes what falls due. */
  default void advance(Duration by) {}

  /** How long the key has left; empty if it is missing or never expires. */
  default Optional<Duration> timeToLive(byte[] key) {
    return Optional.empty();
  }

  /** Whether the key is there, with an expiry or without. */
  default boolean has(byte[] key) {
    return false;
  }

  default Optional<Duration> timeToLive(String key) {
    return timeToLive(key.getBytes(StandardCharsets.ISO_8859_1));
  }

  default boolean has(String key) {
    return has(key.getBytes(StandardCharsets.ISO_8859_1));
  }

  /** Stops a server of our own and deletes its data; on a user's, erases what the check made. */
  @Override
  void close();
}
