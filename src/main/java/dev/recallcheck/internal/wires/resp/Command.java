package dev.recallcheck.internal.wires.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Redis command: its name, which is also kept in upper case, then its arguments. */
record Command(String name, List<byte[]> parts) {
  private static final String AS_SCRIPT = "return redis.pcall(unpack(ARGV))";
  private static final int MAX_WORD = 64;
  private static final byte[] LINE_END = {'\r', '\n'};

  Command(List<byte[]> parts) {
    this(parts.isEmpty() ? "" : word(parts.get(0)), parts);
  }

  /** Each part is a string, a byte array or a number. */
  static Command of(Object... parts) {
    List<byte[]> bytes = new ArrayList<>();
    for (Object part : parts) {
      bytes.add(part instanceof byte[] raw ? raw : part.toString().getBytes(UTF_8));
    }
    return new Command(bytes);
  }

  int size() {
    return parts.size();
  }

  byte[] bytes(int index) {
    return parts.get(index);
  }

  /** Empty past the end. */
  String text(int index) {
    return index < size() ? new String(parts.get(index), UTF_8) : "";
  }

  /** A part as Redis compares keywords: in upper case, and only up to a NUL. Empty past the end. */
  String word(int index) {
    return index < size() ? word(parts.get(index)) : "";
  }

  private static String word(byte[] part) {
    byte[] word = new byte[Math.min(part.length, MAX_WORD)];
    int length = 0;
    for (; length < word.length && part[length] != 0; length++) {
      byte letter = part[length];
      word[length] = letter >= 'a' && letter <= 'z' ? (byte) (letter - 'a' + 'A') : letter;
    }
    return new String(word, 0, length, ISO_8859_1);
  }

  Stream<String> words(int from) {
    return parts.stream().skip(from).map(Command::word);
  }

  /** The index of the first keyword from {@code from} on that equals {@code word}, or -1. */
  int find(String word, int from) {
    return IntStream.range(from, size()).filter(i -> word(i).equals(word)).findFirst().orElse(-1);
  }

  Command with(int index, Object part) {
    return replace(index, 1, part);
  }

  /** Puts {@code others}, each as in {@link #of}, in the place of up to {@code count} parts. */
  Command replace(int index, int count, Object... others) {
    List<byte[]> changed = new ArrayList<>(parts);
    changed.subList(index, Math.min(index + count, size())).clear();
    changed.addAll(index, of(others).parts);
    return new Command(changed);
  }

  /** An EVAL that runs this command, and names these keys. */
  Command inScript(Object... keys) {
    return replace(0, 0, keys).replace(0, 0, "EVAL", AS_SCRIPT, keys.length);
  }

  byte[] encode() {
    int size = 16 + parts.stream().mapToInt(part -> part.length + 16).sum();
    ByteBuffer out = header(ByteBuffer.allocate(size), '*', size());
    for (byte[] part : parts) {
      header(out, '$', part.length).put(part).put(LINE_END);
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  private static ByteBuffer header(ByteBuffer out, char type, int length) {
    return out.put((byte) type).put(Integer.toString(length).getBytes(ISO_8859_1)).put(LINE_END);
  }
}
