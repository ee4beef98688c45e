package dev.recallcheck.internal.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The distinct values inside some operations, in the order of their first use.
 *
 * @param maps the metadata maps that are not empty
 */
public record Inventory(
    Set<String> names, Set<String> texts, Set<Map<String, @Nullable Object>> maps)
    implements Rewrite {
  public static Inventory of(List<Operation> operations) {
    Inventory inventory =
        new Inventory(new LinkedHashSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
    operations.forEach(operation -> operation.rewrite(inventory));
    return inventory;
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
      maps.add(map);
    }
    return map;
  }
}
