package dev.recallcheck.internal.servers.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.launch.Sockets;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.SafeEncoder;

/**
 * Sends commands on a socket that the caller opened, and nothing else. A user's own Jedis takes the
 * place of ours, so this keeps to what is the same in Jedis 4 to 8.
 */
public final class RedisSocket implements AutoCloseable {
  /** The server answered with an error, whose text is the message. The connection stays usable. */
  public static final class ErrorReply extends IOException {
    private static final long serialVersionUID = 1L;

    ErrorReply(@Nullable String text) {
      super(text);
    }
  }

  private final Socket socket;
  private final Connection connection;

  public RedisSocket(Socket socket) {
    this.socket = socket;
    this.connection = new Connection(() -> socket);
  }

  /**
   * Sends a command, whose words are strings, byte arrays or numbers.
   *
   * @return a String, a Long, null, or a List of these
   */
  public @Nullable Object call(Object... command) throws IOException {
    return send(List.<Object[]>of(command)).get(0);
  }

  /** Sends commands of plain words in one round trip, and returns their replies as text. */
  public List<String> pipeline(String... commands) throws IOException {
    List<Object[]> words = Stream.of(commands).<Object[]>map(line -> line.split(" ")).toList();
    return send(words).stream().map(String::valueOf).toList();
  }

  private List<@Nullable Object> send(List<Object[]> commands) throws IOException {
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
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getMessage(), e);
    }
  }

  private static byte[] bytes(Object word) {
    return word instanceof byte[] raw ? raw : word.toString().getBytes(UTF_8);
  }

  boolean isBroken() {
    return connection.isBroken();
  }

  @Override
  public void close() {
    Sockets.closeQuietly(socket);
  }
}
