package dev.recallcheck.adapter;

import org.jspecify.annotations.Nullable;

/**
 * One search result.
 *
 * @param score its similarity to the query under the contract's metric, higher being better; null
 *     if the layer gives none
 */
public record Hit(MemoryRecord record, @Nullable Double score) {

  /** A result without a score. */
  public Hit(MemoryRecord record) {
    this(record, null);
  }
}
