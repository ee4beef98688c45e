package dev.recallcheck.internal.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.launch.Logs;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The end of a child's standard error, and whether it is flooding. */
final class ChildLog {
  private static final int KEPT = 16 << 10;
  private static final long ALLOWANCE = 32 << 20;
  private static final long PER_ANSWER = 128 << 10;

  private byte[] tail = new byte[0];
  private long written;
  private long ahead;

  /** Keeps the bytes, and says whether the log is still within its allowance. */
  synchronized boolean add(byte[] bytes, int count) {
    byte[] joined = ByteBuffer.allocate(tail.length + count).put(tail).put(bytes, 0, count).array();
    tail = Arrays.copyOfRange(joined, Math.max(0, joined.length - KEPT), joined.length);
    written += count;
    ahead += count;
    return ahead <= ALLOWANCE;
  }

  synchronized void answered() {
    ahead = Math.max(0, ahead - PER_ANSWER);
  }

  synchronized long position() {
    return written;
  }

  /** The last lines from a position on, under a heading that starts a line of its own. */
  synchronized String since(long position) {
    int length = (int) Math.min(written - position, tail.length);
    String text = new String(tail, tail.length - length, length, UTF_8);
    return text.isBlank() ? "\n  Its log is empty." : "\n  The end of its log:" + Logs.tail(text);
  }
}
