package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.internal.format.Words;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** The kinds of memory that are on the class path. */
public final class Memories {
  private static final List<Memory> ALL =
      ServiceLoader.load(Memory.class, Memory.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private Memories() {}

  public static List<Memory> all() {
    return ALL;
  }

  /** The one that is meant where nothing says which. */
  public static Memory first() {
    return ALL.get(0);
  }

  public static Memory instance(Class<? extends Memory> type) {
    for (Memory memory : ALL) {
      if (type.isInstance(memory)) {
        return memory;
      }
    }
    throw new IllegalStateException(type.getName() + " is not listed as a service");
  }

  public static List<String> names() {
    return ALL.stream().map(Memory::name).toList();
  }

  /** Finds one, whatever the letter case and the punctuation between its words. */
  public static Optional<Memory> named(String word) {
    return ALL.stream().filter(memory -> Words.same(memory.name(), word)).findFirst();
  }

  /** The one whose layers implement this interface, or are of this class. */
  public static Optional<Memory> of(Class<? extends Adapter> adapter) {
    return ALL.stream().filter(memory -> memory.adapter().isAssignableFrom(adapter)).findFirst();
  }

  /** The operation of any memory that this word names. */
  public static Optional<OperationType> operation(String word) {
    return ALL.stream().flatMap(memory -> memory.operation(word).stream()).findFirst();
  }

  public static List<OperationType> operations() {
    return ALL.stream().flatMap(memory -> memory.operations().stream()).toList();
  }
}
