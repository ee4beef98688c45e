package dev.recallcheck.internal.gate;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A thread-safe map that forgets its least recently used entry, for what outlives a port. */
public final class LruMap {
  private static final int CAPACITY = 50_000;

  private final Map<String, String> entries = new LinkedHashMap<>(16, 0.75f, true);

  public synchronized void put(String key, String value) {
    entries.put(key, value);
    if (entries.size() > CAPACITY) {
      entries.remove(entries.keySet().iterator().next());
    }
  }

  public synchronized @Nullable String get(String key) {
    return entries.get(key);
  }
}
