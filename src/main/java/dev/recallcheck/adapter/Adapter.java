package dev.recallcheck.adapter;

import java.util.Set;

/**
 * What {@link ConversationMemory}, {@link LongTermMemory} and {@link CheckpointMemory} have in
 * common.
 *
 * <p>Only the optional methods that an adapter overrides are called. A call that returns has
 * promised its effect. A layer refuses unusual input with {@link IllegalArgumentException}, and
 * must then have changed nothing. It refuses a stale or overlapping writer with {@link
 * ConflictException}. Any other exception is a finding unless a fault caused it.
 */
public interface Adapter {

  /** What the layer can carry and do beyond plain text. Nothing else is generated. */
  default Set<Feature> features() {
    return Set.of();
  }

  /**
   * The layer's own exceptions that refuse unusual input, as {@link IllegalArgumentException} does.
   * Their subclasses count too.
   */
  default Set<Class<? extends Exception>> rejections() {
    return Set.of();
  }

  /**
   * The YAML of the contract keys that hold for any layer behind this adapter, without {@code
   * memory}. A key of the check's own contract takes the place of the same key here.
   */
  default String contract() {
    return "";
  }

  /** Releases connections and threads. Called when a scenario ends, and before a reopen. */
  default void close() throws Exception {}

  /** Opens one instance of a layer. Called for each client of each scenario. */
  @FunctionalInterface
  interface Factory<A extends Adapter> {
    A open(Context context) throws Exception;
  }
}
