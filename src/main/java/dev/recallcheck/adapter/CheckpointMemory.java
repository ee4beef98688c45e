package dev.recallcheck.adapter;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The checkpoints of a graph, as a LangGraph saver keeps them: a tree for each thread and
 * namespace. Ids compare as strings. The root namespace is the empty one.
 */
public interface CheckpointMemory extends Adapter {
  /** Stores it, in the place of any with the same id. */
  void putCheckpoint(String thread, String namespace, NewCheckpoint checkpoint) throws Exception;

  /** All of one namespace, the greatest id first. */
  List<Checkpoint> listCheckpoints(String thread, String namespace) throws Exception;

  default Optional<Checkpoint> getCheckpoint(String thread, String namespace, String id)
      throws Exception {
    throw new UnsupportedOperationException();
  }

  /** The one with the greatest id. */
  default Optional<Checkpoint> getLatest(String thread, String namespace) throws Exception {
    throw new UnsupportedOperationException();
  }

  /**
   * As {@link #listCheckpoints}, but only some.
   *
   * @param filter the values that their metadata must have; empty without {@link Feature#FILTERS}
   * @param before if given, their ids are less
   * @param limit if given, only so many of those
   */
  default List<Checkpoint> findCheckpoints(
      String thread,
      String namespace,
      Map<String, @Nullable Object> filter,
      @Nullable String before,
      @Nullable Integer limit)
      throws Exception {
    throw new UnsupportedOperationException();
  }

  /** Those of every namespace. Within each, the greatest id is first. */
  default List<Checkpoint> listThread(String thread) throws Exception {
    throw new UnsupportedOperationException();
  }

  /**
   * Adds the writes of one task to a checkpoint, which may not be there yet.
   *
   * @param path the task's, by which writes are sorted first; often empty
   */
  default void putWrites(
      String thread, String namespace, String id, String path, List<PendingWrite> writes)
      throws Exception {
    throw new UnsupportedOperationException();
  }

  /** Removes the checkpoints and the writes of every namespace. */
  default void deleteThread(String thread) throws Exception {
    throw new UnsupportedOperationException();
  }

  /** Leaves only the latest checkpoint of each namespace. */
  default void prune(String thread) throws Exception {
    throw new UnsupportedOperationException();
  }
}
