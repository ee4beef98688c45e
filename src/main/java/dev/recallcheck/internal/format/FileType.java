package dev.recallcheck.internal.format;

/** What a text holds, and so how large it may be. docs/limits.md states these numbers. */
public enum FileType {
  CONTRACT(1, 10_000),
  REPORT(4, 250_000),
  /** The limits are for each entry: the file may be of any length. */
  HISTORY(16, 1_000_000),
  /** What shards saved or printed. */
  RESULT(16, 1_000_000),
  /** A line from a child process. */
  ANSWER(64, 4_000_000);

  private final int megabytes;
  private final int values;

  FileType(int megabytes, int values) {
    this.megabytes = megabytes;
    this.values = values;
  }

  int megabytes() {
    return megabytes;
  }

  public int bytes() {
    return megabytes << 20;
  }

  /** A parsed value takes up to 100 times the room of its text, so size alone bounds nothing. */
  int mostValues() {
    return values;
  }

  @Override
  public String toString() {
    return Words.of(this);
  }
}
