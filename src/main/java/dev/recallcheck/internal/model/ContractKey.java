package dev.recallcheck.internal.model;

import dev.recallcheck.internal.format.Node;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A key that only some kinds of memory have in their contracts.
 *
 * @param otherwise its value if it is left out; if that is null, the key may be "none"
 */
public record ContractKey<T>(
    String name, @Nullable T otherwise, Function<Node, @Nullable T> reader) {

  public static <E extends Enum<E>> ContractKey<E> choice(String name, E otherwise) {
    return new ContractKey<>(name, otherwise, node -> node.choice(otherwise.getDeclaringClass()));
  }

  /** A choice that has no value unless it differs from the usual one, and then sets a policy. */
  public static <E extends Enum<E>> ContractKey<E> policy(String name, E usual) {
    return new ContractKey<>(
        name,
        null,
        node ->
            Optional.of(node.choice(usual.getDeclaringClass()))
                .filter(chosen -> chosen != usual)
                .orElse(null));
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

  /** Throws if the contract sets both this key and the other. */
  public void requireWithout(ContractKey<?> other, Node contract, String reason) {
    if (read(contract).isPresent() && other.read(contract).isPresent()) {
      throw contract.required(name).error(name + " contradicts " + other + ": " + reason);
    }
  }

  /** Throws if the contract sets this key, and none of the others. */
  public void requireWith(List<ContractKey<?>> others, Node contract) {
    if (read(contract).isPresent()
        && others.stream().allMatch(key -> key.read(contract).isEmpty())) {
      throw contract
          .required(name)
          .error(
              name
                  + " needs "
                  + others.stream().map(ContractKey::name).collect(Collectors.joining(" or ")));
    }
  }
}
