package dev.recallcheck.internal.search;

import java.util.function.Supplier;

/** Follows a search as it goes. */
public interface Watcher {
  Watcher NOBODY = new Watcher() {};

  /** The search has begun. {@code progress} says where it stands, and any thread may ask. */
  default void began(Supplier<String> progress) {}

  default void ended() {}

  /** The JVM is being ended, by Ctrl-C for instance. This is the result so far. */
  default void interrupted(Summary summary) {}
}
