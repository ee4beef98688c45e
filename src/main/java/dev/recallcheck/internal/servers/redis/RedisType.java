package dev.recallcheck.internal.servers.redis;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.ContainerConfig;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.launch.BorrowedServer;
import dev.recallcheck.internal.launch.Environment;
import dev.recallcheck.internal.launch.InstallableType;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerRunner;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerUrl;
import dev.recallcheck.internal.launch.Sockets;
import dev.recallcheck.internal.launch.StartedServer;
import dev.recallcheck.spi.Program;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Redis, and how one that we start is configured. A server that behaves like it extends this, with
 * its own names and distribution.
 */
public class RedisType implements InstallableType {
  static final int DATABASES = 16;

  @Override
  public String toString() {
    return "redis";
  }

  @Override
  public String title() {
    return "Redis";
  }

  @Override
  public boolean keepsExpiries() {
    return true;
  }

  @Override
  public boolean persistenceIsOptional() {
    return true;
  }

  @Override
  public Duration searchTime() {
    return Duration.ofSeconds(10);
  }

  @Override
  public Distribution distribution() {
    return RedisInstall.DISTRIBUTION;
  }

  @Override
  public LiveServer open(ServerSpec spec, Consumer<String> announce, Environment environment) {
    try {
      // The user's Jedis takes the place of ours. This class came with version 4.
      Class.forName("redis.clients.jedis.CommandArguments");
    } catch (ClassNotFoundException e) {
      throw new SetupException(
          "Jedis is missing from the class path, or older than version 4. A check on "
              + title()
              + " needs it: add redis.clients:jedis 4 or later to your test dependencies.");
    }
    return InstallableType.super.open(spec, announce, environment);
  }

  @Override
  public Program program(String identity, boolean persistent) {
    return (host, port) -> command(host, port, identity, persistent);
  }

  private List<String> command(String host, int port, String identity, boolean persistent) {
    List<String> words = new ArrayList<>(List.of(distribution().executable()));
    words.addAll(List.of("--bind", host, "--port", String.valueOf(port)));
    // A container sees its clients come from outside; its port is published on loopback only.
    words.addAll(List.of("--protected-mode", host.equals(Sockets.LOOPBACK) ? "yes" : "no"));
    words.addAll(List.of("--databases", String.valueOf(DATABASES)));
    // The log is written before each reply, so it survives the process without a sync.
    words.addAll(List.of("--appendonly", persistent ? "yes" : "no", "--appendfsync", "no"));
    // Snapshots and rewrites would fork.
    words.addAll(List.of("--save", "", "--auto-aof-rewrite-percentage", "0"));
    // Unused while syslog is off, so it can carry the identity.
    words.addAll(List.of("--syslog-ident", identity));
    return words;
  }

  /**
   * An image's entrypoint and command may load modules and drop root, and so are kept. If the
   * command is a script, as in Redis Stack, it finds our arguments in {@code REDIS_ARGS}.
   */
  @Override
  public void setCommand(
      CreateContainerCmd container, ContainerConfig image, List<String> arguments) {
    List<String> variables = words(container.getEnv());
    variables.add("REDIS_ARGS=" + String.join(" ", arguments));
    String executable = distribution().executable();
    List<String> entrypoint = words(image.getEntrypoint());
    List<String> command = words(image.getCmd());
    boolean direct =
        Stream.concat(entrypoint.stream(), command.stream().limit(1))
            .anyMatch(word -> word.endsWith("-server"));
    boolean idle =
        command.isEmpty() || (command.size() == 1 && command.get(0).matches("(.*/)?(ba)?sh"));
    if (direct) {
      command.addAll(arguments);
    } else if (idle || !entrypoint.isEmpty()) {
      command = Stream.concat(Stream.of(executable), arguments.stream()).toList();
    }
    container.withEnv(variables).withCmd(command);
  }

  private static List<String> words(String @Nullable [] words) {
    return new ArrayList<>(words == null ? List.of() : List.of(words));
  }

  @Override
  public boolean serves(Socket socket, String identity) throws IOException {
    RedisSocket client = new RedisSocket(socket);
    // This is answered with an error while the data is loading.
    client.call("PING");
    return client.call("CONFIG", "GET", "syslog-ident") instanceof List<?> setting
        && setting.contains(identity);
  }

  @Override
  public StartedServer started(ServerRunner runner, boolean pinned) {
    return new StartedRedis(runner);
  }

  @Override
  public BorrowedServer at(String url) {
    String rest = "[[user]:password@]host[:port][/database-number]";
    return new BorrowedRedis(
        ServerUrl.parse(new ServerUrl.Form(this, "redis", 6379, 6379, rest), url));
  }
}
