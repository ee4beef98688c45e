package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** A Redis of our own. */
final class OwnRedis extends OwnServer {

  /** Every restart replays the whole log, flushed data included. */
  private static final long QUICK_LOG_BYTES = 512 << 10;

  private static final long MOST_LOG_BYTES = 32 << 20;

  /** Past the gate, nothing closes the connections that a layer leaves open. */
  private static final long MOST_CONNECTIONS = 200;

  private static final int CLEANS_PER_CHECKUP = 16;

  /** Commands whose effect a flush does not undo. */
  private static final List<String> LASTING =
      Stream.of(
              "config|set",
              "acl|setuser",
              "acl|deluser",
              "function|load",
              "function|restore",
              "save",
              "bgsave",
              "bgrewriteaof",
              "replicaof",
              "slaveof")
          .map(command -> "cmdstat_" + command + ":")
          .toList();

  private final RedisControl control = new RedisControl(this::connect, false);
  private final String name;
  private boolean altered;
  private int cleans;

  OwnRedis(Runner runner) {
    super(runner);
    this.name = control.name();
  }

  @Override
  public ServerType type() {
    return ServerType.REDIS;
  }

  @Override
  public String description() {
    return name + " (" + origin() + ")";
  }

  @Override
  boolean empty() throws IOException {
    // The keys are gone at once either way. Without ASYNC Redis also returns their memory first.
    List<String> replies = control.pipeline("FLUSHDB ASYNC", "INFO keyspace", "INFO commandstats");
    noteAlterations(replies.get(2));
    if (replies.get(1).contains(":keys=")) {
      control.flush();
    }
    return !altered
        && (++cleans % CLEANS_PER_CHECKUP != 0
            || (logBytes() <= MOST_LOG_BYTES
                && figure("clients", "connected_clients") <= MOST_CONNECTIONS));
  }

  @Override
  public synchronized void expectRestart() {
    try {
      if (logBytes() > QUICK_LOG_BYTES) {
        renew();
      }
    } catch (IOException e) {
      renew();
    }
  }

  @Override
  public OptionalInt directPort() {
    InetSocketAddress address = address();
    return address.equals(Sockets.loopback(address.getPort()))
        ? OptionalInt.of(address.getPort())
        : OptionalInt.empty();
  }

  private long logBytes() throws IOException {
    return figure("persistence", "aof_current_size");
  }

  private long figure(String section, String field) throws IOException {
    return Long.parseLong(RedisControl.field(control.info(section), field).orElse("0"));
  }

  private void noteAlterations(String statistics) {
    altered |= LASTING.stream().anyMatch(statistics::contains);
  }

  @Override
  void beforeEnd() {
    try {
      // Functions and snapshots outlive a restart, but the statistics that reveal them do not.
      noteAlterations(control.info("commandstats"));
    } catch (IOException ignored) {
      // It is about to be ended either way.
    }
    control.disconnect();
  }

  /** Redis looks for SIGTERM only ten times a second. */
  @Override
  void askToStop() {
    try {
      control.call("SHUTDOWN");
    } catch (IOException ignored) {
      // A successful SHUTDOWN has no reply, and the signal that follows covers all else.
    }
  }

  @Override
  void afterReplace() {
    altered = false;
    control.disconnect();
  }

  @Override
  public synchronized void advance(Duration by) {
    try {
      control.advance(by);
    } catch (IOException e) {
      throw new SetupException("Cannot move the expiries in Redis: " + Reasons.of(e), e);
    }
  }

  @Override
  public synchronized Optional<Duration> timeToLive(byte[] key) {
    try {
      return control.timeToLive(key);
    } catch (IOException e) {
      throw new SetupException("Cannot read an expiry from Redis: " + Reasons.of(e), e);
    }
  }

  @Override
  public synchronized boolean has(byte[] key) {
    try {
      return control.has(key);
    } catch (IOException e) {
      throw new SetupException("Cannot look for a key in Redis: " + Reasons.of(e), e);
    }
  }
}
