package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.adapter.Caller;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state of long-term memory: the live records of all users. It is immutable. */
public record Records(Map<OwnedId, StoredRecord> live) {
  /**
   * What sets a record apart from all others.
   *
   * @param owner a user, with the session and the agent unless {@code sharedAcross} names them
   */
  public record OwnedId(Caller owner, String id) {}

  /** The same with another record under this key; null removes the one that is there. */
  public Records with(OwnedId key, @Nullable StoredRecord record) {
    Map<OwnedId, StoredRecord> changed = new HashMap<>(live);
    changed.compute(key, (same, old) -> record);
    return new Records(changed);
  }
}
