package dev.recallcheck.internal;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Thread-safe maps that forget their least recently used entry. */
public final class LruMap {
  private static final int CAPACITY = 50_000;

  private LruMap() {}

  public static <K, V> Map<K, V> create() {
    return Collections.synchronizedMap(
        new LinkedHashMap<>(16, 0.75f, true) {
          @Override
          protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
            return size() > CAPACITY;
          }
        });
  }
}
