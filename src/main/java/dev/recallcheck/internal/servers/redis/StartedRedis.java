package dev.recallcheck.internal.servers.redis;

import dev.recallcheck.internal.gate.GatedWire;
import dev.recallcheck.internal.launch.ServerRunner;
import dev.recallcheck.internal.launch.StartedServer;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** A Redis that we started. */
final class StartedRedis extends StartedServer implements RedisServer {

  /** Every restart replays the whole log, flushed data included. */
  private static final long QUICK_LOG_BYTES = 512 << 10;

  private static final long MOST_LOG_BYTES = 32 << 20;

  /** Past the gate, nothing closes the connections that a layer leaves open. */
  private static final long MOST_CONNECTIONS = 200;

  private static final int CLEANS_PER_CHECKUP = 16;

  /** Commands whose effect a flush does not undo. */
  private static final Pattern LASTING =
      Pattern.compile(
          "cmdstat_(config\\|set|acl\\|(set|del)user|function\\|(load|restore)|save|bgsave"
              + "|bgrewriteaof|replicaof|slaveof):");

  /** FLUSHALL rebuilds all 16 databases, and does so again at each replay of the log. */
  private static final String FLUSH =
      """
      local function visit()
        if redis.call('DBSIZE') > 0 then redis.call('FLUSHDB') end
      end
      """
          + EACH_DATABASE;

  private final RedisSocket control = new RedisSocket(this::connect);
  private final GatedWire wire = GatedWire.of("redis");
  private final String name;
  private boolean altered;
  private int cleans;

  StartedRedis(ServerRunner runner) {
    super(runner);
    this.name = titleAndVersion();
  }

  @Override
  public GatedWire wire() {
    return wire;
  }

  @Override
  public RedisSocket control() {
    return control;
  }

  @Override
  protected String name() {
    return name;
  }

  @Override
  protected boolean empty() throws IOException {
    // The keys are gone at once either way. Without ASYNC Redis also returns their memory first.
    List<String> replies = control.pipeline("FLUSHDB ASYNC", "INFO keyspace", "INFO commandstats");
    noteAlterations(replies.get(2));
    if (replies.get(1).contains(":keys=")) {
      control.call("EVAL", FLUSH, 0, RedisType.DATABASES);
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
    return loopbackPort();
  }

  private long logBytes() throws IOException {
    return figure("persistence", "aof_current_size");
  }

  private long figure(String section, String field) throws IOException {
    return Long.parseLong(control.info(section, field).orElse("0"));
  }

  private void noteAlterations(String statistics) {
    altered |= LASTING.matcher(statistics).find();
  }

  @Override
  protected void beforeEnd(boolean orderly) {
    try (control) {
      // Functions and snapshots outlive a restart, but the statistics that reveal them do not.
      noteAlterations(String.valueOf(control.repeatable("INFO", "commandstats")));
      if (orderly) {
        // Redis looks for SIGTERM only ten times a second.
        control.call("SHUTDOWN");
      }
    } catch (IOException ignored) {
      // A successful SHUTDOWN has no reply, and the signal that follows covers all else.
    }
  }

  @Override
  protected void afterReplace() {
    altered = false;
    control.close();
  }
}
