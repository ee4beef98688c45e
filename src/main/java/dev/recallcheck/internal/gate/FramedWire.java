package dev.recallcheck.internal.gate;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.UserThreads;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.gate.Handling.Flag;
import dev.recallcheck.spi.Framing;
import dev.recallcheck.spi.WireRequest;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A wire that a user has written. One that is wrong about where a message ends makes the layer
 * wait, so each wait is timed, and a long one is the wire's fault.
 */
public final class FramedWire implements GatedWire {
  private static final int MOST_NAMES = 20;

  private final String scheme;
  private final Framing framing;
  private final String name;
  private final Set<Wait> waits = ConcurrentHashMap.newKeySet();
  private final Set<String> refusalsRead = ConcurrentHashMap.newKeySet();
  private final Set<String> letThrough = new ConcurrentSkipListSet<>();

  /** Something that the gate waits for. It is forgotten once that has come. */
  private final class Wait {
    private final String problem;
    private final long began = System.nanoTime();
    private volatile @Nullable Duration inVain;

    Wait(String problem) {
      this.problem = problem;
      waits.add(this);
    }

    Duration length() {
      return Objects.requireNonNullElse(inVain, Duration.ofNanos(System.nanoTime() - began));
    }

    void giveUp() {
      inVain = length();
    }
  }

  /** One of the user's methods. */
  private interface Reader<T> {
    @Nullable T read(DataInput message) throws IOException;
  }

  public FramedWire(String scheme, Framing framing) {
    this.scheme = scheme;
    this.framing = framing;
    this.name = "the wire " + scheme + " (" + framing.getClass().getName() + ")";
  }

  @Override
  public String scheme() {
    return scheme;
  }

  @Override
  public Codec codec(int port, ClockShift shift, Problems problems) {
    return new FramedCodec();
  }

  @Override
  public void requireNoWaitOf(Duration limit) {
    waits.stream()
        .filter(wait -> wait.length().compareTo(limit) >= 0)
        .min(Comparator.comparingLong(wait -> wait.began))
        .ifPresent(
            wait -> {
              throw new SetupException(name + " " + wait.problem);
            });
  }

  @Override
  public List<String> letThrough() {
    return List.copyOf(letThrough);
  }

  @Override
  public void sawNoWrite() {
    throw new SetupException(
        name
            + " took none of the layer's requests for a write, and let these straight through: "
            + Show.visible(letThrough.toString()));
  }

  @Override
  public String toString() {
    return name;
  }

  @Override
  public void forgetEndedWaits() {
    waits.removeIf(wait -> wait.inVain != null);
  }

  private <T> T read(Input input, String method, Reader<T> reader) throws IOException {
    Wait wait =
        new Wait("did not return from " + method + ": it hangs, or reads past a message's end");
    MessageStream stream = new MessageStream(input);
    T result = null;
    Throwable thrown = null;
    try {
      result = reader.read(new DataInputStream(stream));
    } catch (IOException | RuntimeException | Error e) {
      thrown = e;
    }
    if (stream.broken != null) {
      wait.giveUp();
      throw stream.broken;
    }
    waits.remove(wait);
    if (thrown != null) {
      throw UserThreads.threw(method + " of " + name, thrown);
    }
    if (result == null) {
      throw new SetupException(method + " of " + name + " returned null");
    }
    return result;
  }

  private <T> T readMessage(Input input, String method, Reader<T> reader) throws IOException {
    T result = read(input, method, reader);
    if (input.frame().length == 0) {
      throw new SetupException(method + " of " + name + " read no byte");
    }
    return result;
  }

  /** A client that is refused with more or less than one reply would wait, or lose its place. */
  private void requireOneReply(byte[] refusal, WireRequest asked) {
    Input bytes = new Input(refusal);
    try {
      readMessage(bytes, "readReply", message -> framing.readReply(message, asked));
      if (bytes.frame().length == refusal.length) {
        return;
      }
    } catch (IOException ignored) {
      // It ends too early.
    }
    throw new SetupException(
        "%s refuses %s with bytes that its readReply does not take for exactly one reply"
            .formatted(name, asked.name()));
  }

  private static boolean isMove(WireRequest request) {
    return request.isRead() || request.isWrite();
  }

  private final class FramedCodec implements Codec {
    private final AtomicReference<@Nullable Wait> reply = new AtomicReference<>();

    private volatile @Nullable WireRequest last;

    @Override
    public boolean greet(Peer client, Peer server) throws IOException {
      Reader<Boolean> greeting =
          message -> {
            framing.readGreeting(message);
            return true;
          };
      read(server.input(), "readGreeting", greeting);
      client.send(server.input().frame());
      return true;
    }

    @Override
    public Received readRequest(Input client) throws IOException {
      WireRequest request = readMessage(client, "readRequest", framing::readRequest);
      last = request;
      if (refusalsRead.add(request.name())) {
        request.refusal().ifPresent(refusal -> requireOneReply(refusal, request));
      }
      if (!isMove(request) && letThrough.size() < MOST_NAMES) {
        letThrough.add(request.name());
      }
      Set<Flag> flags = request.isAnswered() ? Set.of() : Set.of(Flag.UNANSWERED);
      FramedExchange exchange = new FramedExchange(request);
      return new Received(
          new Handling(client.frame(), UnaryOperator.identity(), flags, exchange),
          isMove(request) ? exchange : null);
    }

    @Override
    public void sending(Exchange move) {
      reply.set(
          new Wait(
              "expects a reply to %s, and none came: it ends that request too early, or the request is one-way"
                  .formatted(move.name())));
    }

    @Override
    public @Nullable ServerReply readReply(Input server, @Nullable Object awaited)
        throws IOException {
      FramedExchange exchange = (FramedExchange) awaited;
      WireRequest asked = exchange == null ? handshakeThatGoesOn() : exchange.request;
      if (isMove(asked)) {
        Optional.ofNullable(reply.getAndSet(null)).ifPresent(waits::remove);
      }
      String content =
          readMessage(server, "readReply", message -> framing.readReply(message, asked));
      if (exchange == null) {
        return null;
      }
      exchange.content = content;
      return server::frame;
    }

    /** A server may answer a heartbeat again and again. Nothing else may come unasked. */
    private WireRequest handshakeThatGoesOn() {
      WireRequest request = last;
      if (request == null) {
        throw new SetupException(name + " has no readGreeting for what the server says first");
      }
      if (isMove(request) || !request.isAnswered()) {
        throw new SetupException(
            "%s expects nothing more after %s, and the server has sent more: %s"
                .formatted(
                    name,
                    request.name(),
                    isMove(request) ? "readReply ends too early" : "that request is not one-way"));
      }
      return request;
    }

    @Override
    public void closed() {
      Optional.ofNullable(reply.getAndSet(null)).ifPresent(Wait::giveUp);
    }

    /** Only a message past the gate's limit is unreadable, and that has stopped the check. */
    @Override
    public byte[] complaint(String problem) {
      return new byte[0];
    }
  }

  /** Gives all the bytes that it is asked for, and keeps the connection's own failure apart. */
  private static final class MessageStream extends InputStream {
    private final Input input;
    private @Nullable IOException broken;

    MessageStream(Input input) {
      this.input = input;
    }

    @Override
    public int read() throws IOException {
      return next(1)[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      System.arraycopy(next(length), 0, into, offset, length);
      return length;
    }

    private byte[] next(int count) throws IOException {
      try {
        return input.bytes(count);
      } catch (IOException e) {
        broken = e;
        throw e;
      }
    }
  }
}
