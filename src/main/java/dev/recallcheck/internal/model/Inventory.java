package dev.recallcheck.internal.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The distinct values inside some operations, in the order of their first use. */
public final class Inventory implements Rewrite {
  private final Set<String> names = new LinkedHashSet<>();
  private final Set<String> texts = new LinkedHashSet<>();
  private final Set<Map<String, @Nullable Object>> metadata = new LinkedHashSet<>();

  public static Inventory of(List<Operation> operations) {
    Inventory inventory = new Inventory();
    operations.forEach(operation -> operation.rewrite(inventory));
    return inventory;
  }

  public Set<String> names() {
    return names;
  }

  public Set<String> texts() {
    return texts;
  }

  /** The metadata maps that are not empty. */
  public Set<Map<String, @Nullable Object>> maps() {
    return metadata;
  }

  @Override
  public String name(String name) {
    names.add(name);
    return name;
  }

  @Override
  public String text(String text) {
    texts.add(text);
    return text;
  }

  @Override
  public Map<String, @Nullable Object> metadata(Map<String, @Nullable Object> map) {
    if (!map.isEmpty()) {
      metadata.add(map);
    }
    return map;
  }
}
