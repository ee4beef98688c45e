package dev.recallcheck.internal.model;

import dev.recallcheck.internal.model.Contract.Access;
import java.util.Set;

/**
 * How a call bears on the time to live of what it concerns. Creating something always starts it.
 */
public enum Use {
  READ,
  /** A read that layers may or may not count, such as being listed. */
  POSSIBLE_READ,
  WRITE,
  /** A call that layers may count as a read, as a write or not at all, such as a pop. */
  POSSIBLE_ACCESS,
  /** A write that may also count as creating something anew. */
  OVERWRITE,
  /** A write of something else, by which the layer may store this anew. */
  POSSIBLE_OVERWRITE,
  /** No use at all, such as being left out of a result. */
  NONE;

  public boolean mustRefresh(Set<Access> refreshOn) {
    return switch (this) {
      case READ -> refreshOn.contains(Access.READ);
      case WRITE, OVERWRITE -> refreshOn.contains(Access.WRITE);
      case POSSIBLE_READ, POSSIBLE_ACCESS, POSSIBLE_OVERWRITE, NONE -> false;
    };
  }

  public boolean mayRefresh(Set<Access> refreshOn) {
    return switch (this) {
      case READ, POSSIBLE_READ -> refreshOn.contains(Access.READ);
      case WRITE -> refreshOn.contains(Access.WRITE);
      case POSSIBLE_ACCESS -> !refreshOn.isEmpty();
      case OVERWRITE, POSSIBLE_OVERWRITE -> true;
      case NONE -> false;
    };
  }
}
