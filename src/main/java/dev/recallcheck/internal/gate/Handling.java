package dev.recallcheck.internal.gate;

import java.util.EnumSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** How one request is served: what the server is sent, if anything, and what the client gets. */
public final class Handling {

  public enum Flag {
    /** The client asked for no reply. */
    SILENT,
    /** Only a go-ahead, with the real reply still to come. */
    INTERIM,
    /** The next request must wait until this one's reply is delivered. */
    ALONE,
    /** The connection ends with this reply. */
    CLOSES
  }

  private final byte[] request;
  private final UnaryOperator<byte[]> edit;
  private final Set<Flag> flags;
  private final @Nullable Object note;

  private Handling(
      byte[] request, UnaryOperator<byte[]> edit, Set<Flag> flags, @Nullable Object note) {
    this.request = request;
    this.edit = edit;
    this.flags = flags;
    this.note = note;
  }

  /** Forwards the request, and gives the client what {@code edit} makes of the server's reply. */
  public static Handling forward(byte[] request, UnaryOperator<byte[]> edit) {
    return new Handling(request, edit, Set.of(), null);
  }

  /** The gate answers by itself. */
  public static Handling answer(byte[] reply) {
    return forward(new byte[0], unused -> reply);
  }

  public Handling with(Flag flag) {
    Set<Flag> more = EnumSet.of(flag);
    more.addAll(flags);
    return new Handling(request, edit, more, note);
  }

  public Handling withNote(Object note) {
    return new Handling(request, edit, flags, note);
  }

  boolean is(Flag flag) {
    return flags.contains(flag);
  }

  /** What the codec must know of the request to read its reply. */
  @Nullable Object note() {
    return note;
  }

  public boolean isLocal() {
    return request.length == 0;
  }

  public byte[] request() {
    return request;
  }

  public byte[] reply(byte[] fromServer) {
    return edit.apply(fromServer);
  }

  public byte[] localReply() {
    return reply(new byte[0]);
  }
}
