package dev.recallcheck.internal.format;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The text of a file in UTF-8 or UTF-16, of which only so much may be read at a stretch. */
public final class MeteredText extends Reader {
  private static final String BYTE_ORDER_MARK = "\ufeff";

  private final Bytes bytes;
  private final Reader text;
  private final int most;
  private long count;
  private boolean ended;

  /** The stretch is over. */
  static final class TooLong extends IOException {
    private static final long serialVersionUID = 1L;
  }

  /** Knows whether it has run out, which tells a file that is cut off from a wrong encoding. */
  private static final class Bytes extends PushbackInputStream {
    private boolean ranOut;

    Bytes(InputStream in) {
      super(in, 3);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int read = super.read(buffer, offset, length);
      ranOut = read < 0;
      return read;
    }
  }

  public MeteredText(InputStream in, int most) throws IOException {
    this.bytes = new Bytes(in);
    byte[] first = bytes.readNBytes(3);
    Charset charset = charset(first);
    byte[] mark = BYTE_ORDER_MARK.getBytes(charset);
    int skipped = Arrays.equals(Arrays.copyOf(first, mark.length), mark) ? mark.length : 0;
    bytes.unread(first, skipped, first.length - skipped);
    this.text = new InputStreamReader(bytes, charset.newDecoder());
    this.most = most;
  }

  /** Our formats begin with an ASCII character, so UTF-16 shows even without a byte order mark. */
  private static Charset charset(byte[] first) {
    if (first.length < 2) {
      return StandardCharsets.UTF_8;
    }
    if (first[1] == 0 || first[1] == (byte) 0xfe) {
      return StandardCharsets.UTF_16LE;
    }
    return first[0] == 0 || first[0] == (byte) 0xfe
        ? StandardCharsets.UTF_16BE
        : StandardCharsets.UTF_8;
  }

  void restartMeter() {
    count = 0;
  }

  /** Whether more was asked for than the file holds. */
  boolean ended() {
    return ended;
  }

  /** Throws {@link EOFException} if the file ends inside a character. */
  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    if (count > most) {
      throw new TooLong();
    }
    int read;
    try {
      read = text.read(buffer, offset, length);
    } catch (CharacterCodingException e) {
      throw bytes.ranOut ? new EOFException() : e;
    }
    ended = read < 0;
    count += read;
    return read;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
