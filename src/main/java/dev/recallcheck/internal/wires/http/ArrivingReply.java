package dev.recallcheck.internal.wires.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.recallcheck.internal.gate.Excerpts;
import dev.recallcheck.internal.gate.Input;
import dev.recallcheck.internal.gate.ServerReply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** An HTTP response on its way from the server to the client. Its body may still be coming. */
final class ArrivingReply implements ServerReply {

  /** A change in the length of a string would break a binary format. */
  private static final Pattern TEXT = Pattern.compile("^text/|json|xml");

  private final Input server;
  private final HttpHead head;
  private final UnaryOperator<String> translation;
  private final boolean chunked;
  private final boolean closes;
  private final List<byte[]> pieces = new ArrayList<>();
  private int size;
  private boolean whole;

  /** Reads the body at once if its length is known. Text in it goes through {@code translation}. */
  ArrivingReply(Input server, HttpRequest request, HttpHead head, UnaryOperator<String> translation)
      throws IOException {
    boolean bodiless = request.isBodiless() || head.isBodiless();
    this.server = server;
    this.head = head;
    this.translation = translation;
    this.chunked = !bodiless && head.isChunked();
    this.whole = bodiless || (!chunked && head.delimitsBody());
    this.closes =
        request.closes() || head.closes(head.line().startsWith("HTTP/1.0")) || !(whole || chunked);
    if (whole && !bodiless) {
      keep(head.readBody(server));
    }
  }

  @Override
  public boolean isWhole() {
    return whole;
  }

  @Override
  public boolean closes() {
    return closes;
  }

  @Override
  public void gather(long nanos) throws IOException {
    long began = System.nanoTime();
    while (!whole && server.arrives(nanos - (System.nanoTime() - began))) {
      keep(nextPiece());
    }
  }

  @Override
  public byte[] message() {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    pieces.forEach(joined::writeBytes);
    byte[] plain = head.decode(joined.toByteArray());
    byte[] translated = translate(plain);
    if (Arrays.equals(plain, translated)) {
      return encode(head, pieces, true);
    }
    HttpHead changed = head.keep(name -> !name.equals("content-encoding"));
    HttpHead sized = chunked ? changed : changed.set("Content-Length", translated.length);
    return encode(sized, List.of(translated), true);
  }

  @Override
  public void stream(Consumer<byte[]> client, Consumer<byte[]> onGrowth) throws IOException {
    UnaryOperator<byte[]> edit =
        head.values("content-encoding").isEmpty() ? this::translate : piece -> piece;
    client.accept(encode(head, pieces.stream().map(edit).toList(), false));
    while (!whole) {
      server.forget();
      byte[] piece = nextPiece();
      if (size < Excerpts.VALUES) {
        keep(piece);
        onGrowth.accept(message());
      }
      client.accept(frame(edit.apply(piece)));
    }
  }

  /** Empty at the end. */
  private byte[] nextPiece() throws IOException {
    byte[] piece = chunked ? HttpHead.chunk(server) : server.some();
    whole = piece.length == 0;
    return piece;
  }

  private void keep(byte[] piece) {
    if (piece.length > 0) {
      pieces.add(piece);
      size += piece.length;
    }
  }

  private byte[] translate(byte[] body) {
    return head.values("content-type").stream().limit(1).allMatch(TEXT.asPredicate())
        ? translation.apply(new String(body, ISO_8859_1)).getBytes(ISO_8859_1)
        : body;
  }

  private byte[] encode(HttpHead with, List<byte[]> body, boolean ends) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    body.forEach(piece -> out.writeBytes(frame(piece)));
    out.writeBytes(ends ? frame(new byte[0]) : new byte[0]);
    return with.encode(out.toByteArray());
  }

  private byte[] frame(byte[] piece) {
    return chunked
        ? (Integer.toHexString(piece.length) + "\r\n" + new String(piece, ISO_8859_1) + "\r\n")
            .getBytes(ISO_8859_1)
        : piece;
  }
}
