package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.adapter.Caller;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state of long-term memory: the live records of all users. It is immutable. */
public record Records(Map<Key, StoredRecord> live) {
  /**
   * What sets a record apart from all others.
   *
   * @param owner a user, with the session and the agent unless {@code sharedAcross} names them
   */
  public record Key(Caller owner, String id) {}

  /** The same with another record under this key; null removes the one that is there. */
  public Records with(Key key, @Nullable StoredRecord record) {
    Map<Key, StoredRecord> changed = new HashMap<>(live);
    changed.compute(key, (same, old) -> record);
    return new Records(changed);
  }
}
