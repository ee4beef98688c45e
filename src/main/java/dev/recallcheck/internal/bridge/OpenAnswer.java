package dev.recallcheck.internal.bridge;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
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
record OpenAnswer(
    Profile profile,
    String contract,
    boolean closes,
    boolean shared,
    @Nullable Boolean roundsIntegers) {
  private static final String CLOSE = "close";

  /** Throws {@link SetupException} if the result has the wrong shape. */
  static OpenAnswer read(Node result) {
    Node ops = result.required("ops");
    Set<OperationType> types = new HashSet<>();
    ops.list().stream()
        .filter(op -> !is(op, CLOSE) && !is(op, "open"))
        .forEach(op -> types.add(type(op)));
    Memory memory = memory(types, ops);
    Set<Feature> features = EnumSet.noneOf(Feature.class);
    Optional<Node> declared = result.optional("features");
    if (declared.isEmpty()) {
      features.addAll(memory.usualFeatures());
    }
    for (Node word : declared.map(Node::list).orElse(List.of())) {
      Optional<OperationType> variant =
          variants().filter(type -> is(word, type.offeredAs())).findFirst();
      if (variant.isEmpty()) {
        features.add(feature(word));
      } else if (variant.get().memory() == memory) {
        types.add(variant.get());
      }
    }
    return new OpenAnswer(
        new Profile(types, features),
        result.optional("contract").map(Node::string).orElse(""),
        ops.list().stream().anyMatch(op -> is(op, CLOSE)),
        result.flag("shared"),
        result
            .optional("numbers")
            .map(node -> node.choice(Contract.Numbers.class) != Contract.Numbers.EXACT)
            .orElse(null));
  }

  private static boolean is(Node node, String word) {
    return Words.fold(node.text()).equals(word);
  }

  /** It will be sent the usual spelling, so another one would fail later and less clearly. */
  private static OperationType type(Node op) {
    return Memories.operation(op.text())
        .filter(type -> type.spelling().equals(op.text()))
        .orElseThrow(
            () -> unknown(op, "op", Memories.operations().stream().map(OperationType::spelling)));
  }

  /** A child lists these among its features, since each has the name of another operation. */
  private static Stream<OperationType> variants() {
    return Memories.operations().stream().filter(type -> type.has(Trait.VARIANT));
  }

  private static Feature feature(Node word) {
    Stream<String> names =
        Stream.concat(
            Stream.of(Feature.values()).map(Words::of), variants().map(OperationType::offeredAs));
    return Words.find(Feature.class, word.text())
        .orElseThrow(() -> unknown(word, "feature", names));
  }

  private static SetupException unknown(Node word, String what, Stream<String> names) {
    String hint = Words.suggestion(word.text(), names.toList());
    return word.error("there is no " + what + " " + Show.quoted(word.text()) + hint);
  }

  private static Memory memory(Set<OperationType> types, Node ops) {
    List<String> mixed =
        types.stream().map(type -> type.memory().name()).distinct().sorted().toList();
    if (mixed.size() > 1) {
      throw ops.error(
          "ops mixes " + String.join(" and ", mixed) + " operations; check each memory apart");
    }
    List<String> offered = types.stream().map(OperationType::spelling).toList();
    List<String> choices = new ArrayList<>();
    for (Memory memory : Memories.all()) {
      List<String> required =
          memory.operations().stream()
              .filter(type -> type.has(Trait.REQUIRED))
              .map(OperationType::spelling)
              .sorted()
              .toList();
      if (offered.containsAll(required)) {
        return memory;
      }
      choices.add(String.join(" and ", required));
    }
    throw ops.error("ops must have " + String.join(", or ", choices));
  }
}
