package dev.recallcheck.internal.wires.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** A Redis command: its name, then its arguments. Immutable. */
final class Command {
  private static final String AS_SCRIPT = "return redis.pcall(unpack(ARGV))";
  private static final int MAX_WORD = 64;
  private static final byte[] LINE_END = {'\r', '\n'};

  private final List<byte[]> parts;
  private final String name;

  Command(List<byte[]> parts) {
    this.parts = parts;
    this.name = word(0);
  }

  /** Each part is a string, a byte array or a number. */
  static Command of(Object... parts) {
    List<byte[]> bytes = new ArrayList<>();
    for (Object part : parts) {
      bytes.add(part instanceof byte[] raw ? raw : part.toString().getBytes(UTF_8));
    }
    return new Command(bytes);
  }

  /** In upper case. */
  String name() {
    return name;
  }

  int size() {
    return parts.size();
  }

  List<byte[]> parts() {
    return Collections.unmodifiableList(parts);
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
    if (index >= size()) {
      return "";
    }
    byte[] part = parts.get(index);
    byte[] word = new byte[Math.min(part.length, MAX_WORD)];
    int length = 0;
    for (; length < word.length && part[length] != 0; length++) {
      byte letter = part[length];
      word[length] = letter >= 'a' && letter <= 'z' ? (byte) (letter - 'a' + 'A') : letter;
    }
    return new String(word, 0, length, ISO_8859_1);
  }

  /** The index of the first keyword from {@code from} on that equals {@code word}, or -1. */
  int find(String word, int from) {
    for (int i = from; i < size(); i++) {
      if (word(i).equals(word)) {
        return i;
      }
    }
    return -1;
  }

  Command with(int index, String part) {
    return with(index, part.getBytes(UTF_8));
  }

  Command with(int index, byte[] part) {
    List<byte[]> changed = new ArrayList<>(parts);
    changed.set(index, part);
    return new Command(changed);
  }

  Command plus(String part) {
    List<byte[]> changed = new ArrayList<>(parts);
    changed.add(part.getBytes(UTF_8));
    return new Command(changed);
  }

  Command without(int index, int count) {
    List<byte[]> changed = new ArrayList<>(parts);
    changed.subList(index, Math.min(index + count, size())).clear();
    return new Command(changed);
  }

  /** An EVAL that runs this command, and names these keys. */
  Command inScript(byte[]... keys) {
    List<byte[]> all = new ArrayList<>(of("EVAL", AS_SCRIPT, keys.length).parts);
    all.addAll(List.of(keys));
    all.addAll(parts);
    return new Command(all);
  }

  byte[] encode() {
    int size = 16;
    for (byte[] part : parts) {
      size += part.length + 16;
    }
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
