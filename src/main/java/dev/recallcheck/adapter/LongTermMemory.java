package dev.recallcheck.adapter;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A layer that keeps searchable records for each user. Implement {@link #put} and {@link #search},
 * and override whichever other methods the layer has. Two users may use the same record id.
 */
public interface LongTermMemory extends Adapter {

  /**
   * Stores a record, and returns its id: the given one, unless the contract says {@code ids:
   * store}.
   */
  String put(Caller caller, MemoryRecord record) throws Exception;

  /** Returns the records that the caller can read and that best match the query, best first. */
  List<Hit> search(Caller caller, Query query) throws Exception;

  /** Stores several records with distinct ids, and returns their ids in the same order. */
  default List<String> putAll(Caller caller, List<MemoryRecord> records) throws Exception {
    throw new UnsupportedOperationException("putAll");
  }

  /**
   * Stores a record as {@link #put} does, and also shows it in the {@link #search} and {@link
   * #list} of the {@code readers}, who are other users. Only its owner can get, update or delete
   * it.
   */
  default String share(Caller caller, MemoryRecord record, Set<String> readers) throws Exception {
    throw new UnsupportedOperationException("share");
  }

  /** Returns the caller's own record with this id. */
  default Optional<MemoryRecord> get(Caller caller, String id) throws Exception {
    throw new UnsupportedOperationException("get");
  }

  /** Returns every record that the caller can read, in any order. */
  default List<MemoryRecord> list(Caller caller) throws Exception {
    throw new UnsupportedOperationException("list");
  }

  /**
   * Changes a record's text, its metadata or both, and keeps the one that is null. For a missing id
   * it does nothing, or throws {@link IllegalArgumentException}.
   */
  default void update(
      Caller caller,
      String id,
      @Nullable String text,
      @Nullable Map<String, @Nullable Object> metadata)
      throws Exception {
    throw new UnsupportedOperationException("update");
  }

  /**
   * Removes a record. For a missing id it does nothing, or throws {@link IllegalArgumentException}.
   */
  default void delete(Caller caller, String id) throws Exception {
    throw new UnsupportedOperationException("delete");
  }

  /** Removes all of the caller's own records. */
  default void deleteAll(Caller caller) throws Exception {
    throw new UnsupportedOperationException("deleteAll");
  }
}
