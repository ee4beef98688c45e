package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.gate.RespClient;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The configuration of our own Redis. */
final class RedisProgram implements Program {
  static final int DATABASES = 16;

  private final String identity = "recallcheck-" + UUID.randomUUID();
  private final boolean persistent;

  RedisProgram(boolean persistent) {
    this.persistent = persistent;
  }

  @Override
  public String title() {
    return "Redis";
  }

  @Override
  public String executable() {
    return "redis-server";
  }

  @Override
  public String officialImage() {
    return "redis:" + RedisInstall.VERSION;
  }

  /** The official one loads the JSON and search modules, and drops root. */
  @Override
  public boolean keepsEntrypoint() {
    return true;
  }

  @Override
  public List<String> install(Installer installer) {
    return installer.provide(ServerType.REDIS, RedisInstall.ROUTES, RedisInstall.ADVICE);
  }

  @Override
  public LiveServer manage(Runner runner, boolean pinned) {
    return new OwnRedis(runner);
  }

  @Override
  public List<String> arguments(String host, int port) {
    List<String> words = new ArrayList<>(List.of("--bind", host, "--port", String.valueOf(port)));
    // A container sees its clients come from outside; its port is published on loopback only.
    words.addAll(List.of("--protected-mode", host.equals(Sockets.LOOPBACK) ? "yes" : "no"));
    words.addAll(List.of("--databases", String.valueOf(DATABASES)));
    // The log is written before each reply, so it survives the process without a sync.
    words.addAll(List.of("--appendonly", persistent ? "yes" : "no", "--appendfsync", "no"));
    // Snapshots and rewrites would fork.
    words.addAll(List.of("--save", "", "--auto-aof-rewrite-percentage", "0"));
    // Unused while syslog is off, so it can carry the mark by which we know our server.
    words.addAll(List.of("--syslog-ident", identity));
    return words;
  }

  @Override
  public Map<String, String> files(String host, int port) {
    return Map.of();
  }

  @Override
  public boolean serves(InetSocketAddress address) {
    try (Socket socket = Sockets.open(address)) {
      socket.setSoTimeout(Sockets.PROBE_MILLIS);
      RespClient client = new RespClient(socket);
      // An error while the data is loading.
      client.call("PING");
      return client.call("CONFIG", "GET", "syslog-ident") instanceof List<?> setting
          && setting.contains(identity);
    } catch (IOException e) {
      return false;
    }
  }
}
