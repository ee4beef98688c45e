package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Upstream;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A real server that is ready for scenarios. A method that cannot do its job throws {@link
 * SetupException}.
 */
public interface LiveServer extends Upstream, AutoCloseable {
  ServerType type();

  /** The address that a layer is given, if it reaches this server on that port of 127.0.0.1. */
  default URI url(int port) {
    return URI.create(wire().scheme() + "://" + Sockets.LOOPBACK + ":" + port);
  }

  /** Its name, version and origin, for the summary. It holds no secret. */
  String description();

  /** Whether we started it, and so may restart and kill it. */
  @Override
  default boolean owned() {
    return false;
  }

  /** Removes all that earlier scenarios left, as far as this server is ever emptied. */
  default void clean() {}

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

  /**
   * Like {@link #clean}, but a server that we started is replaced, in case a scenario has damaged
   * it.
   */
  default void renew() {
    clean();
  }

  /**
   * Throws if a failure may not be the layer's: a server that we started has ended or run out of
   * disk, or on a user's server a request has been denied since it was cleaned.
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

  /** How long one of {@link Exchange#keys} has left; empty if it is missing or never expires. */
  default Optional<Duration> timeToLive(String key) {
    return Optional.empty();
  }

  /** Whether the key is there, with an expiry or without. */
  default boolean has(String key) {
    return false;
  }

  /**
   * Stops a server that we started and deletes its data; on a user's, erases what the check made.
   */
  @Override
  default void close() {}
}
