package dev.recallcheck.internal.gate;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Thread-safe maps that forget their least recently used entry, for what outlives a port. */
public final class LruMap {
  private static final int CAPACITY = 50_000;

  private LruMap() {}

  public static Map<String, String> create() {
    return Collections.synchronizedMap(
        new LinkedHashMap<>(16, 0.75f, true) {
          @Override
          protected boolean removeEldestEntry(Map.Entry<String, String> eldest) {
            return size() > CAPACITY;
          }
        });
  }
}
