package dev.recallcheck.internal.report;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;

/** The text of a file in UTF-8 or UTF-16, of which only so much may be read at a stretch. */
final class MeteredText extends Reader {
  private final Reader text;
  private final int most;
  private long count;
  private boolean began;
  private boolean ended;

  /** The stretch is over. */
  static final class TooLong extends IOException {
    private static final long serialVersionUID = 1L;
  }

  MeteredText(InputStream in, int most) throws IOException {
    PushbackInputStream bytes = new PushbackInputStream(in, 2);
    byte[] first = bytes.readNBytes(2);
    bytes.unread(first);
    this.text = new InputStreamReader(bytes, Documents.charset(first).newDecoder());
    this.most = most;
  }

  void restartMeter() {
    count = 0;
  }

  /** Whether more was asked for than the file holds. */
  boolean ended() {
    return ended;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    if (count > most) {
      throw new TooLong();
    }
    int read = text.read(buffer, offset, length);
    if (!began && read > 0 && buffer[offset] == '\ufeff') {
      buffer[offset] = ' ';
    }
    began = true;
    ended = read < 0;
    count += read;
    return read;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
