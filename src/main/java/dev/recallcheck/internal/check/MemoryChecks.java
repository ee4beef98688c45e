package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Content;

/** What the checker needs of a kind of memory. */
public interface MemoryChecks {
  /** A state as people read it. */
  String show(Content content);
}
