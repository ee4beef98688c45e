package dev.recallcheck.internal.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.format.FileType;
import dev.recallcheck.internal.run.Layer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** Splits a child's standard output into lines, without letting one grow for ever. */
final class LineReader {
  private static final int LONGEST = FileType.ANSWER.bytes();

  private final InputStream stream;
  private final byte[] buffer = new byte[8192];
  private int position;
  private int end;

  LineReader(InputStream stream) {
    this.stream = stream;
  }

  /** The next line; null at the end of the stream. */
  @Nullable String next() throws IOException, Layer.Broken {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    while (position < end || fill()) {
      int from = position;
      while (position < end && buffer[position] != '\n') {
        position++;
      }
      if (line.size() + position - from > LONGEST) {
        throw new Layer.Broken("the child flooded its output with a line of over 64 MB");
      }
      line.write(buffer, from, position - from);
      if (position < end) {
        position++;
        return decode(line);
      }
    }
    return line.size() == 0 ? null : decode(line);
  }

  private boolean fill() throws IOException {
    position = 0;
    end = Math.max(0, stream.read(buffer));
    return end > 0;
  }

  /** Text in another encoding would look like corruption by the layer. */
  private static String decode(ByteArrayOutputStream line) throws Layer.Broken {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(line.toByteArray())).toString();
      return text.startsWith("\ufeff") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw new Layer.Broken("the child printed a line that is not UTF-8");
    }
  }
}
