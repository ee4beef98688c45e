package dev.recallcheck.internal.servers.redis;

import dev.recallcheck.internal.gate.Wire;
import dev.recallcheck.internal.launch.BorrowedServer;
import dev.recallcheck.internal.launch.ServerUrl;
import dev.recallcheck.internal.wires.resp.RespWire;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One numbered database of a user's Redis. */
final class BorrowedRedis extends BorrowedServer implements RedisServer, RespWire.Borrower {
  private final RedisControl control = new RedisControl(this::open);
  private final RedisRegister register;
  private final int database;
  private final Wire wire;
  private String name;

  BorrowedRedis(ServerUrl url) {
    super(url);
    String path = String.join("/", url.path());
    if (!path.matches("\\d{0,9}")) {
      throw url.form().error("has a path that is not a database number");
    }
    this.database = path.isEmpty() ? 0 : Integer.parseInt(path);
    this.register = new RedisRegister(control, database);
    this.wire = new RespWire(database, this);
    this.name = type().title();
  }

  @Override
  public Wire wire() {
    return wire;
  }

  @Override
  public RedisControl control() {
    return control;
  }

  @Override
  public String description() {
    return name + " (" + url() + ", database " + database + ")";
  }

  @Override
  protected void logIn(Socket socket) throws IOException {
    RedisSocket client = new RedisSocket(socket);
    if (!url().user().isEmpty()) {
      authenticate(client, "AUTH", url().user(), url().secret());
    } else if (!url().secret().isEmpty()) {
      authenticate(client, "AUTH", url().secret());
    }
    if (database != 0) {
      try {
        client.call("SELECT", database);
      } catch (RedisSocket.ErrorReply e) {
        throw refusal("it cannot select database " + database, e);
      }
    }
  }

  /** Passes on nothing of the answer, which can quote the password in part. */
  private static void authenticate(RedisSocket client, Object... command) throws IOException {
    try {
      client.call(command);
    } catch (RedisSocket.ErrorReply e) {
      throw new Refusal(
          String.valueOf(e.getMessage()).contains("without any password")
              ? "it needs no password, but the URL has one"
              : "it refused the user name or password");
    } catch (IOException e) {
      throw new IOException("it did not answer the login as Redis does");
    }
  }

  private static Refusal refusal(String what, RedisSocket.ErrorReply reply) {
    String text = String.valueOf(reply.getMessage());
    return new Refusal(
        text.startsWith("NOAUTH")
            ? "it needs a password, as in redis://:password@host"
            : what + " (" + text + ")");
  }

  @Override
  protected void take() throws IOException {
    try {
      if (!(control.call("DBSIZE") instanceof Long)) {
        throw new IOException("it does not answer as Redis does");
      }
      name = control.name(type());
      register.take();
    } catch (RedisSocket.ErrorReply e) {
      throw refusal("it denied a command that a check needs", e);
    }
  }

  @Override
  public synchronized @Nullable String claim(List<byte[]> command) throws IOException {
    requireBorrowed();
    return register.claim(command);
  }

  @Override
  protected void audit() throws IOException {
    register.audit();
  }

  @Override
  protected void erase(boolean last) throws IOException {
    register.erase(last);
  }
}
