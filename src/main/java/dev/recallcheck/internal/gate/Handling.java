package dev.recallcheck.internal.gate;

import java.util.EnumSet;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How one request is served.
 *
 * @param request what the server is sent; empty if the gate answers by itself
 * @param edit makes what the client gets out of the server's reply
 * @param note what the codec must know of the request to read its reply
 */
@SuppressWarnings("ArrayRecordComponent")
public record Handling(
    byte[] request, UnaryOperator<byte[]> edit, Set<Flag> flags, @Nullable Object note) {

  public enum Flag {
    /** The client asked for no reply. */
    SILENT,
    /** The server gives no reply, so the request is never in flight. */
    UNANSWERED,
    /** Only a go-ahead, with the real reply still to come. */
    INTERIM,
    /** The next request must wait until this one's reply is delivered. */
    ALONE,
    /** The connection ends with this reply. */
    CLOSES
  }

  public static Handling forward(byte[] request, UnaryOperator<byte[]> edit) {
    return new Handling(request, edit, Set.of(), null);
  }

  /** The reply is made only if it is needed, which that of a refusal seldom is. */
  public static Handling answer(Supplier<byte[]> reply) {
    return forward(new byte[0], unused -> reply.get());
  }

  public Handling with(Flag flag) {
    Set<Flag> more = EnumSet.of(flag);
    more.addAll(flags);
    return new Handling(request, edit, more, note);
  }

  boolean is(Flag flag) {
    return flags.contains(flag);
  }

  public boolean isLocal() {
    return request.length == 0;
  }

  public byte[] localReply() {
    return edit.apply(new byte[0]);
  }
}
