package dev.recallcheck.internal.server;

import java.net.InetSocketAddress;

/** Runs a server of our own over one set of data: as a local process, or in a container. */
interface Runner extends AutoCloseable {

  /** Starts the stopped server over its data, and returns when it serves. */
  void start();

  boolean alive();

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
