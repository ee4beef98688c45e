package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.format.Show;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes apart what a user's operation answers, so that it can be compared, rewritten and shown. */
public final class ValueTree {
  private static final ClassValue<Boolean> HAS_EQUALS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Stream.of(type.getMethods())
              .noneMatch(
                  each ->
                      each.getName().equals("equals") && each.getDeclaringClass() == Object.class);
        }
      };

  private ValueTree() {}

  /**
   * A copy that is made of lists, sets and maps alone, with each leaf changed. A message and a
   * memory's record are leaves, and an empty optional is null.
   */
  public static @Nullable Object map(@Nullable Object value, UnaryOperator<Object> leaf) {
    if (value == null) {
      return null;
    }
    if (value instanceof Optional<?> atMostOne) {
      return map(atMostOne.orElse(null), leaf);
    }
    if (value instanceof Collection<?> items) {
      Collection<@Nullable Object> copy =
          value instanceof Set ? new LinkedHashSet<>() : new ArrayList<>();
      items.forEach(item -> copy.add(map(item, leaf)));
      return copy;
    }
    if (value.getClass().isArray()) {
      return map(
          IntStream.range(0, Array.getLength(value)).mapToObj(at -> Array.get(value, at)).toList(),
          leaf);
    }
    if (value instanceof Map<?, ?> entries) {
      Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
      entries.forEach((key, item) -> copy.put(map(key, leaf), map(item, leaf)));
      return copy;
    }
    boolean whole = value instanceof Message || value instanceof MemoryRecord;
    return value instanceof Record parts && !whole
        ? map(components(parts), leaf)
        : leaf.apply(value);
  }

  /** Throws if a part of the value equals nothing but itself. */
  public static @Nullable Object comparable(@Nullable Object value) {
    return map(
        value,
        leaf -> {
          if (!HAS_EQUALS.get(leaf.getClass())) {
            throw new IllegalArgumentException(
                "its answer holds a " + leaf.getClass().getName() + ", which has no equals");
          }
          return leaf;
        });
  }

  private static Map<String, @Nullable Object> components(Record record) {
    Map<String, @Nullable Object> parts = new LinkedHashMap<>();
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      try {
        Method accessor = component.getAccessor();
        accessor.setAccessible(true);
        parts.put(component.getName(), accessor.invoke(record));
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("cannot read " + component, e);
      }
    }
    return parts;
  }

  static <T> List<T> leaves(@Nullable Object value, Class<T> type) {
    List<T> leaves = new ArrayList<>();
    map(
        value,
        leaf -> {
          if (type.isInstance(leaf)) {
            leaves.add(type.cast(leaf));
          }
          return leaf;
        });
    return leaves;
  }

  static String show(@Nullable Object value) {
    if (value instanceof Collection<?> items) {
      return "[" + Show.items(new ArrayList<>(items), ValueTree::show) + "]";
    }
    if (value instanceof Map<?, ?> entries) {
      Function<Map.Entry<?, ?>, String> entry =
          each -> Show.name(String.valueOf(each.getKey())) + ": " + show(each.getValue());
      return "{" + Show.items(new ArrayList<Map.Entry<?, ?>>(entries.entrySet()), entry) + "}";
    }
    if (value instanceof Message message) {
      return ValueText.message(message);
    }
    return value instanceof MemoryRecord record ? ValueText.record(record) : Show.value(value);
  }
}
