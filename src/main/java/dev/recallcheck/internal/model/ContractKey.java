package dev.recallcheck.internal.model;

import dev.recallcheck.internal.format.Node;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A key that only some kinds of memory have in their contracts.
 *
 * @param otherwise its value if it is left out; if that is null, the key may be "none"
 */
public record ContractKey<T>(String name, @Nullable T otherwise, Function<Node, T> reader) {

  public static <E extends Enum<E>> ContractKey<E> choice(String name, E otherwise) {
    return new ContractKey<>(name, otherwise, node -> node.choice(otherwise.getDeclaringClass()));
  }

  /** A number of items, or none. */
  public static ContractKey<Integer> limit(String name) {
    return new ContractKey<>(name, null, node -> node.atLeast(1));
  }

  /** Its value in the map of a contract. */
  public Optional<T> read(Node contract) {
    return contract
        .optional(name)
        .filter(node -> otherwise != null || !node.isNone())
        .map(reader)
        .or(() -> Optional.ofNullable(otherwise));
  }

  @Override
  public String toString() {
    return name;
  }
}
