package dev.recallcheck.internal.gate;

import dev.recallcheck.internal.wires.resp.Command;
import dev.recallcheck.internal.wires.resp.RespValue;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A plain Redis client for the engine's own commands, since users bring their own Jedis version.
 * Not thread-safe. It waits for a reply as long as the socket's time-out allows.
 */
public final class RespClient implements Closeable {

  /** The server answered with an error, whose text is the message. The connection stays usable. */
  public static final class ErrorReply extends IOException {
    private static final long serialVersionUID = 1L;

    ErrorReply(String text) {
      super(text);
    }
  }

  private final Socket socket;
  private final Input in;

  public RespClient(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    this.socket = socket;
    this.in = new Input(socket.getInputStream());
  }

  /**
   * Sends one command and reads its reply.
   *
   * @param args the name and the arguments, each a string, a byte array or a number
   * @return a String, a Long, null, or a List of these. A map is a list of keys and values in turn,
   *     and an error inside a list is an {@link ErrorReply} element
   * @throws ErrorReply if the reply is an error
   */
  public @Nullable Object call(Object... args) throws IOException {
    if (args.length == 0) {
      throw new IllegalArgumentException("a command needs a name");
    }
    socket.getOutputStream().write(Command.of(args).encode());
    return read();
  }

  /** Sends commands of plain words in one write. After an error the connection is unusable. */
  public List<@Nullable Object> pipeline(String... commands) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (String command : commands) {
      all.writeBytes(Command.of((Object[]) command.split(" ")).encode());
    }
    all.writeTo(socket.getOutputStream());
    List<@Nullable Object> replies = new ArrayList<>();
    while (replies.size() < commands.length) {
      replies.add(read());
    }
    return replies;
  }

  private @Nullable Object read() throws IOException {
    RespValue reply;
    do {
      if (!in.begin()) {
        throw new EOFException("the server closed the connection");
      }
      try {
        reply = RespValue.read(in);
      } catch (FramingException e) {
        throw new IOException("the server sent " + e.getMessage(), e);
      }
    } while (reply.type() == '>');
    if (reply.isError()) {
      throw new ErrorReply(reply.text());
    }
    return plain(reply);
  }

  private static @Nullable Object plain(RespValue value) throws IOException {
    if (value.isAggregate()) {
      List<@Nullable Object> items = new ArrayList<>();
      for (RespValue item : value.items()) {
        items.add(plain(item));
      }
      return items;
    }
    try {
      return switch (value.type()) {
        case '_' -> null;
        case ':' -> Long.valueOf(value.text());
        case '#' -> Long.valueOf(value.text().equals("t") ? 1 : 0);
        case '-', '!' -> new ErrorReply(value.text());
        default -> value.text();
      };
    } catch (NumberFormatException e) {
      throw new IOException("the server sent an integer that is not a number", e);
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
