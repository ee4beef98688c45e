package dev.recallcheck.internal.format;

import java.util.Locale;

/** What a text holds, and so how large it may be. docs/limits.md states these numbers. */
public enum FileType {
  CONTRACT(1, 10_000),
  REPORT(4, 250_000),
  /** The limits are for each entry: the file may be of any length. */
  HISTORY(16, 1_000_000),
  /** What shards saved or printed. */
  RESULT(16, 1_000_000),
  /** A line from a child process. */
  ANSWER(64, 4_000_000),
  /** What a layer sends to the embedder or the chat model. */
  REQUEST(64, 4_000_000);

  private static final int DEEPEST = 100;

  final int megabytes;
  private final int mostValues;

  FileType(int megabytes, int mostValues) {
    this.megabytes = megabytes;
    this.mostValues = mostValues;
  }

  public int bytes() {
    return megabytes << 20;
  }

  /** Whether it holds many values, which may also stand in one array. */
  boolean hasItems() {
    return this == HISTORY || this == RESULT;
  }

  /** What messages call a value at the top of the text. */
  String rootName() {
    return this == HISTORY ? "an entry" : "the " + this;
  }

  /** A parsed value takes up to 100 times the room of its text, so size alone bounds nothing. */
  void requireRoom(int values, int depth, String file, int line) {
    if (depth > DEEPEST) {
      throw Node.error(file, line, "values are nested more than " + DEEPEST + " deep");
    }
    if (values > mostValues) {
      throw Node.error(
          file,
          line,
          String.format(Locale.ROOT, "%s has more than %,d values", rootName(), mostValues));
    }
  }

  @Override
  public String toString() {
    return Words.of(this);
  }
}
