package dev.recallcheck.internal.bridge;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.scenario.Profile;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a child says of itself in its answer to {@code open}.
 *
 * @param closes whether it wants to be told when its instance is closed
 * @param roundsIntegers null if it does not say
 */
record Greeting(Profile profile, boolean closes, boolean shared, @Nullable Boolean roundsIntegers) {
  private static final String CLOSE = "close";
  private static final String LAST = "last";
  private static final Set<Feature> FLAT_METADATA =
      Set.of(Feature.STRING_METADATA, Feature.INTEGER_METADATA, Feature.BOOLEAN_METADATA);
  private static final Set<Feature> MORE_FOR_MESSAGES =
      Set.of(
          Feature.ROLES, Feature.FRACTION_METADATA, Feature.LIST_METADATA, Feature.NESTED_METADATA);

  /** Throws {@link SetupException} if the result has the wrong shape. */
  static Greeting read(Node result) {
    Node ops = result.required("ops");
    Set<OperationType> kinds = EnumSet.noneOf(OperationType.class);
    ops.list().stream()
        .filter(op -> !is(op, CLOSE) && !is(op, "open"))
        .forEach(op -> kinds.add(kind(op)));
    Memory memory = memory(kinds, ops);
    Set<Feature> features = EnumSet.noneOf(Feature.class);
    Optional<Node> declared = result.optional("features");
    if (declared.isEmpty()) {
      features.addAll(FLAT_METADATA);
      features.addAll(memory == Memory.CONVERSATION ? MORE_FOR_MESSAGES : Set.of());
    }
    for (Node word : declared.map(Node::list).orElse(List.of())) {
      if (!is(word, LAST)) {
        features.add(feature(word));
      } else if (memory == Memory.CONVERSATION) {
        kinds.add(OperationType.LAST);
      }
    }
    return new Greeting(
        new Profile(kinds, features),
        ops.list().stream().anyMatch(op -> is(op, CLOSE)),
        result.optional("shared").map(Node::bool).orElse(false),
        result
            .optional("numbers")
            .map(node -> node.choice(Contract.Numbers.class) != Contract.Numbers.EXACT)
            .orElse(null));
  }

  private static boolean is(Node node, String word) {
    return Words.fold(node.text()).equals(word);
  }

  private static OperationType kind(Node op) {
    List<String> names = Stream.of(OperationType.values()).map(OperationType::spelling).toList();
    // It will be sent the usual spelling, so another one would fail later and less clearly.
    return OperationType.named(op.text())
        .filter(kind -> kind.spelling().equals(op.text()))
        .orElseThrow(() -> unknown(op, "op", names));
  }

  private static Feature feature(Node word) {
    List<String> names =
        Stream.concat(Stream.of(Feature.values()).map(Words::of), Stream.of(LAST)).toList();
    return Words.find(Feature.class, word.text())
        .orElseThrow(() -> unknown(word, "feature", names));
  }

  private static SetupException unknown(Node word, String what, List<String> names) {
    return word.error(
        "there is no "
            + what
            + " "
            + Show.quoted(word.text())
            + Words.suggestion(word.text(), names));
  }

  private static Memory memory(Set<OperationType> kinds, Node ops) {
    if (kinds.stream().map(OperationType::memory).distinct().count() > 1) {
      throw ops.error("ops mixes conversation and long-term operations; check each kind apart");
    }
    if (kinds.containsAll(Set.of(OperationType.APPEND, OperationType.HISTORY))) {
      return Memory.CONVERSATION;
    }
    if (kinds.containsAll(Set.of(OperationType.PUT, OperationType.SEARCH))) {
      return Memory.LONG_TERM;
    }
    throw ops.error("ops must have append and history, or put and search");
  }
}
