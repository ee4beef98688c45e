package dev.recallcheck.internal.servers.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.launch.Sockets;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.SafeEncoder;

/**
 * RecallCheck's own connection to a Redis, which sends nothing but the commands that it is given. A
 * user's Jedis takes the place of ours, so this keeps to what is the same in Jedis 4 to 8.
 */
public final class RedisSocket implements AutoCloseable {
  /** The server answered with an error, whose text is the message. The connection stays usable. */
  public static final class ErrorReply extends IOException {
    private static final long serialVersionUID = 1L;

    ErrorReply(@Nullable String text) {
      super(text);
    }
  }

  /** Opens a socket that is ready for use. */
  interface Connector {
    Socket connect() throws IOException;
  }

  private record Open(Socket socket, Connection connection) {
    Open(Socket socket) {
      this(socket, new Connection(() -> socket));
    }
  }

  private final Connector server;
  private @Nullable Open open;

  /** Connects on first use, and again after it broke or was closed. */
  RedisSocket(Connector server) {
    this.server = server;
  }

  /** Uses this socket alone, with the time-out that it has. */
  public RedisSocket(Socket socket) {
    this(() -> socket);
    this.open = new Open(socket);
  }

  /**
   * Sends a command, whose words are strings, byte arrays or numbers.
   *
   * @return a String, a Long, null, or a List of these
   */
  public @Nullable Object call(Object... command) throws IOException {
    return send(List.<Object[]>of(command)).get(0);
  }

  /** Sends a command that may be run twice, and so does that if the connection had broken. */
  @Nullable Object repeatable(Object... command) throws IOException {
    try {
      return call(command);
    } catch (ErrorReply e) {
      throw e;
    } catch (IOException e) {
      return call(command);
    }
  }

  /**
   * Sends a command that must not be run twice, on a connection that has just been seen to work.
   */
  @Nullable Object once(Object... command) throws IOException {
    try {
      if (open != null) {
        call("PING");
      }
    } catch (IOException e) {
      close();
    }
    return call(command);
  }

  /** The value of a line in the answer to INFO. */
  Optional<String> info(String section, String field) throws IOException {
    return String.valueOf(repeatable("INFO", section))
        .lines()
        .filter(line -> line.startsWith(field + ":"))
        .map(line -> line.substring(field.length() + 1))
        .findFirst();
  }

  /** Sends commands of plain words in one round trip, and returns their replies as text. */
  public List<String> pipeline(String... commands) throws IOException {
    List<Object[]> words = Stream.of(commands).<Object[]>map(line -> line.split(" ")).toList();
    return send(words).stream().map(String::valueOf).toList();
  }

  private List<@Nullable Object> send(List<Object[]> commands) throws IOException {
    if (open == null) {
      Socket socket = server.connect();
      socket.setSoTimeout(Sockets.REPLY_MILLIS);
      open = new Open(socket);
    }
    Connection connection = open.connection();
    List<@Nullable Object> replies = new ArrayList<>();
    try {
      for (Object[] command : commands) {
        byte[][] arguments =
            Stream.of(command).skip(1).map(RedisSocket::bytes).toArray(byte[][]::new);
        connection.sendCommand(() -> bytes(command[0]), arguments);
      }
      for (Object reply : connection.getMany(commands.size())) {
        if (reply instanceof JedisDataException error) {
          throw new ErrorReply(error.getMessage());
        }
        replies.add(SafeEncoder.encodeObject(reply));
      }
      return replies;
    } catch (JedisException e) {
      close();
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getMessage(), e);
    }
  }

  private static byte[] bytes(Object word) {
    return word instanceof byte[] raw ? raw : word.toString().getBytes(UTF_8);
  }

  @Override
  public void close() {
    if (open != null) {
      Sockets.closeQuietly(open.socket());
      open = null;
    }
  }
}
