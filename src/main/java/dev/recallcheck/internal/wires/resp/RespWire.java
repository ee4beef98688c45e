package dev.recallcheck.internal.wires.resp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.gate.ClockShift;
import dev.recallcheck.internal.gate.Codec;
import dev.recallcheck.internal.gate.GatedWire;
import dev.recallcheck.internal.gate.Input;
import dev.recallcheck.internal.gate.Problems;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Redis's protocol, in versions 2 and 3. */
public final class RespWire implements GatedWire {

  /** Whoever has borrowed a user's database, and so knows what in it is the check's own. */
  public interface Borrower {
    /**
     * Makes what the command would create the check's own.
     *
     * @return why it must not be sent, to follow "refused"; null if it may be
     */
    @Nullable String claim(List<byte[]> command) throws IOException;

    /** Notes that the layer was denied what a server of its own would have done. */
    default void denied(String problem) {}
  }

  private final int database;
  private final @Nullable Borrower borrower;

  /** To a server of our own. */
  public RespWire() {
    this(0, null);
  }

  /** To a numbered database, which every connection to the server has already selected. */
  public RespWire(int database, @Nullable Borrower borrower) {
    this.database = database;
    this.borrower = borrower;
  }

  @Override
  public String scheme() {
    return "redis";
  }

  @Override
  public boolean serves(Socket socket) throws IOException {
    socket.getOutputStream().write("*1\r\n$4\r\nPING\r\n".getBytes(UTF_8));
    return !new Input(socket).line().startsWith("-LOADING");
  }

  @Override
  public Codec codec(int port, ClockShift shift, Problems problems) {
    RedisFence fence = borrower == null ? null : new RedisFence(database, borrower, problems);
    return new RespCodec(fence, shift, problems);
  }
}
