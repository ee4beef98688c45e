package dev.recallcheck.internal.server;

import dev.recallcheck.internal.SetupException;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;

/** A Redis of our own. */
final class OwnRedis extends OwnServer {

  /** Every restart replays the whole log, flushed data included. */
  private static final long LOG_LIMIT_BYTES = 256 * 1024;

  /** Commands whose effect a flush does not undo. */
  private static final Pattern LASTING =
      Pattern.compile(
          "cmdstat_(config\\|set|acl\\|(set|del)user|function\\|(load|restore)"
              + "|save|bgsave|bgrewriteaof|replicaof|slaveof):");

  private final RedisControl control = new RedisControl(this);
  private final String name;
  private boolean altered;

  OwnRedis(Runner runner) {
    super(runner);
    this.name = control.name();
  }

  @Override
  public ServerKind kind() {
    return ServerKind.REDIS;
  }

  @Override
  public String description() {
    return name + " (" + origin() + ")";
  }

  @Override
  boolean empty() throws IOException {
    noteAlterations();
    String logBytes =
        RedisControl.field(control.info("persistence"), "aof_current_size").orElse("0");
    if (altered || Long.parseLong(logBytes) > LOG_LIMIT_BYTES) {
      return false;
    }
    control.flush();
    return true;
  }

  private void noteAlterations() throws IOException {
    altered |= LASTING.matcher(control.info("commandstats")).find();
  }

  @Override
  void beforeStop(boolean orderly) {
    try {
      // Functions and snapshots outlive a restart, but the statistics that reveal them do not.
      noteAlterations();
      if (orderly) {
        // Redis looks for SIGTERM only ten times a second.
        control.call("SHUTDOWN");
      }
    } catch (IOException ignored) {
      // A successful SHUTDOWN has no reply, and the signal that follows covers all else.
    }
    control.disconnect();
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
      throw new SetupException("Cannot move the expiries in Redis: " + e.getMessage(), e);
    }
  }

  @Override
  public synchronized Optional<Duration> timeToLive(byte[] key) {
    try {
      return control.timeToLive(key);
    } catch (IOException e) {
      throw new SetupException("Cannot read an expiry from Redis: " + e.getMessage(), e);
    }
  }
}
