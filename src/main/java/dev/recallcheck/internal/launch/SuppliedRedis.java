package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.gate.Fence;
import dev.recallcheck.internal.gate.RespClient;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One numbered database of a user's Redis. */
final class SuppliedRedis extends SuppliedServer implements Fence.RedisBorrower {
  private final RedisControl control = new RedisControl(this::open, true);
  private final RedisRegister register;
  private final int database;
  private String name = "Redis";

  SuppliedRedis(ServerUrl url) {
    super(url);
    String path = String.join("/", url.path());
    if (!path.matches("\\d{0,9}")) {
      throw ServerUrl.malformed(ServerType.REDIS, "has a path that is not a database number");
    }
    this.database = path.isEmpty() ? 0 : Integer.parseInt(path);
    this.register = new RedisRegister(control, database);
  }

  @Override
  public ServerType type() {
    return ServerType.REDIS;
  }

  @Override
  public Fence fence() {
    return new Fence.RedisDatabase(database, this);
  }

  @Override
  public String description() {
    return name + " (" + url() + ", database " + database + ")";
  }

  @Override
  void prepare(Socket socket) throws IOException {
    RespClient client = new RespClient(socket);
    if (!url().user().isEmpty()) {
      logIn(client, "AUTH", url().user(), url().secret());
    } else if (!url().secret().isEmpty()) {
      logIn(client, "AUTH", url().secret());
    }
    if (database != 0) {
      try {
        client.call("SELECT", database);
      } catch (RespClient.ErrorReply e) {
        throw refusal("it cannot select database " + database, e);
      }
    }
  }

  /** Passes on nothing of the answer, which can quote the password in part. */
  private static void logIn(RespClient client, Object... command) throws IOException {
    try {
      client.call(command);
    } catch (RespClient.ErrorReply e) {
      throw new Refusal(
          String.valueOf(e.getMessage()).contains("without any password")
              ? "it needs no password, but the URL has one"
              : "it refused the user name or password");
    } catch (IOException e) {
      throw new IOException("it did not answer the login as Redis does");
    }
  }

  private static Refusal refusal(String what, RespClient.ErrorReply reply) {
    String text = String.valueOf(reply.getMessage());
    return new Refusal(
        text.startsWith("NOAUTH")
            ? "it needs a password, as in redis://:password@host"
            : what + " (" + text + ")");
  }

  @Override
  void take() throws IOException {
    try {
      if (!(control.call("DBSIZE") instanceof Long)) {
        throw new IOException("it does not answer as Redis does");
      }
      name = control.name();
      register.take();
    } catch (RespClient.ErrorReply e) {
      throw refusal("it denied a command that a check needs", e);
    }
  }

  @Override
  public synchronized @Nullable String claim(List<byte[]> command) throws IOException {
    requireBorrowed();
    return register.claim(command);
  }

  @Override
  void audit() throws IOException {
    register.audit();
  }

  @Override
  void erase(boolean last) throws IOException {
    register.erase(last);
  }

  @Override
  public synchronized void advance(Duration by) {
    try {
      control.advance(by);
    } catch (IOException e) {
      throw failure("move the expiries", e);
    }
  }

  @Override
  public synchronized Optional<Duration> timeToLive(byte[] key) {
    try {
      return control.timeToLive(key);
    } catch (IOException e) {
      throw failure("read an expiry", e);
    }
  }

  @Override
  public synchronized boolean has(byte[] key) {
    try {
      return control.has(key);
    } catch (IOException e) {
      throw failure("look for a key", e);
    }
  }
}
