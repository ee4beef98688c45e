package dev.recallcheck.internal.launch;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;

/** Runs a server of our own over one set of data: as a local process, or in a container. */
interface Runner extends AutoCloseable {

  /** Starts the stopped server over its data, and returns when it serves. */
  void start();

  boolean alive();

  /** The end of its log, as {@link Logs#tail} gives it. */
  String log();

  /** The folder of its data, if that is known to have no room left. */
  default Optional<Path> fullFolder() {
    return Optional.empty();
  }

  /** Stops it in good order. */
  void stop();

  void kill();

  /** Kills it if it runs, and starts a new one without data. */
  void replace();

  /** Where it serves; this changes with every start. */
  InetSocketAddress address();

  /** Such as {@code process}. */
  String origin();

  /** Kills it and deletes its data. */
  @Override
  void close();
}
