package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.internal.model.Place;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state of long-term memory: the live records of all users. It is immutable.
 *
 * @param live by id and scope: a user, with the session and the agent unless {@code sharedAcross}
 *     names them
 */
public record Records(Map<Place, StoredRecord> live) {

  /** The same with another record in this place; null removes the one that is there. */
  public Records with(Place key, @Nullable StoredRecord record) {
    Map<Place, StoredRecord> changed = new HashMap<>(live);
    changed.compute(key, (same, old) -> record);
    return new Records(changed);
  }
}
