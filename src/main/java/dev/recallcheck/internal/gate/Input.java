package dev.recallcheck.internal.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/**
 * A stream, read one frame at a time by one thread. It keeps the frame's bytes, so that they can be
 * passed on unchanged, and it grows only as bytes arrive, never on a length that a frame claims.
 */
public final class Input {
  public static final int MAX_FRAME = 64 << 20;
  public static final int MAX_LINE = 1 << 20;

  /** A value of three bytes takes some sixty once it is built, so size alone is no bound. */
  static final int MAX_VALUES = 2_000_000;

  private final InputStream stream;
  private @Nullable Socket socket;
  private byte[] buffer;
  private int start;
  private int position;
  private int end;
  private long values;
  private int mostRead = Integer.MAX_VALUE;

  public Input(InputStream stream) {
    this.stream = stream;
    this.buffer = new byte[4096];
  }

  public Input(Socket socket) throws IOException {
    this(socket.getInputStream());
    this.socket = socket;
  }

  /** Reads bytes that are already at hand, without copying or changing them. */
  public Input(byte[] bytes) {
    this.stream = InputStream.nullInputStream();
    this.buffer = bytes;
    this.end = bytes.length;
  }

  /** Takes in at most so many bytes at a time from now on. */
  Input readingAtMost(int bytes) {
    mostRead = bytes;
    return this;
  }

  public boolean isEncrypted() {
    return socket instanceof SSLSocket;
  }

  /** Starts a frame and waits for its first byte; false if the stream ends instead. */
  public boolean begin() throws IOException {
    forget();
    return position < end || fill();
  }

  /** Starts a frame. */
  public void forget() {
    if (position == end) {
      position = 0;
      end = 0;
    }
    start = position;
    values = 0;
  }

  /** Whether another byte, or the end of the stream, comes before the time is up. */
  public boolean arrives(long nanos) throws IOException {
    Socket timed = socket;
    if (nanos <= 0 || position < end || timed == null) {
      return nanos > 0;
    }
    timed.setSoTimeout((int) Math.min(Integer.MAX_VALUE, TimeUnit.NANOSECONDS.toMillis(nanos) + 1));
    try {
      fill();
      return true;
    } catch (SocketTimeoutException e) {
      return false;
    } finally {
      timed.setSoTimeout(0);
    }
  }

  /** Everything read since {@link #begin}. */
  public byte[] frame() {
    return Arrays.copyOfRange(buffer, start, position);
  }

  public int peek() throws IOException {
    require(1);
    return buffer[position] & 0xff;
  }

  /** Whether the next byte is the first of a TLS handshake. */
  public boolean beginsTls() throws IOException {
    return peek() == 0x16;
  }

  public int next() throws IOException {
    require(1);
    return buffer[position++] & 0xff;
  }

  /** The next line without its LF or CRLF, one character a byte. */
  public String line() throws IOException {
    int length = 0;
    for (require(1); buffer[position + length] != '\n'; require(length + 1L)) {
      if (++length > MAX_LINE) {
        throw FramingException.pastLimit("a line of more than 1 MB");
      }
    }
    int text = length > 0 && buffer[position + length - 1] == '\r' ? length - 1 : length;
    String line = new String(buffer, position, text, ISO_8859_1);
    position += length + 1;
    return line;
  }

  public byte[] bytes(long count) throws IOException {
    skip(count);
    return Arrays.copyOfRange(buffer, position - (int) count, position);
  }

  public void skip(long count) throws IOException {
    require(count);
    position += (int) count;
  }

  /** Waits for a byte, and reads all that are at hand then. Empty at the end of the stream. */
  public byte[] some() throws IOException {
    return position < end || fill() ? bytes(end - position) : new byte[0];
  }

  /** Everything up to the end of the stream. */
  public byte[] rest() throws IOException {
    while (fill()) {
      checkSize(end - position);
    }
    return bytes(end - position);
  }

  /** Takes in what has already arrived, so that a peer which writes ahead is not held up. */
  public void absorb() throws IOException {
    boolean open = true;
    while (open && end - start < MAX_FRAME && stream.available() > 0) {
      open = fill();
    }
  }

  /** Counts values that the frame says it has. */
  public void expect(long count) throws FramingException {
    values += count;
    if (values > MAX_VALUES) {
      throw FramingException.pastLimit("a message of more than 2 million values");
    }
  }

  private void require(long count) throws IOException {
    checkSize(count);
    while (end - position < count) {
      if (!fill()) {
        throw new EOFException("the connection closed in the middle of a message");
      }
    }
  }

  private void checkSize(long more) throws FramingException {
    if (more > MAX_FRAME - (position - start)) {
      throw FramingException.pastLimit("a message of more than 64 MB");
    }
  }

  private boolean fill() throws IOException {
    if (end == buffer.length) {
      int kept = end - start;
      buffer =
          Arrays.copyOfRange(
              buffer, start, start + Math.max(4096, Math.min(2 * kept, MAX_FRAME + 1)));
      position -= start;
      end = kept;
      start = 0;
    }
    int count = stream.read(buffer, end, Math.min(mostRead, buffer.length - end));
    end += Math.max(count, 0);
    return count >= 0;
  }
}
