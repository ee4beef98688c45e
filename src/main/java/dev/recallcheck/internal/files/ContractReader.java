package dev.recallcheck.internal.files;

import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Contract.Consistency;
import dev.recallcheck.internal.model.ContractKey;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a contract, and fills in what it omits. */
public final class ContractReader {
  private static final List<String> COMMON =
      List.of(
          "memory",
          "ttl",
          "ttlSlack",
          "refreshOn",
          "consistency",
          "deadline",
          "concurrentCalls",
          "atomic",
          "durability",
          "recovery",
          "numbers",
          "addedKeys",
          "upgrades");

  private final Node root;
  private final Memory memory;

  private ContractReader(Node root) {
    this.root =
        root.only(
            Stream.concat(COMMON.stream(), ownKeys().map(ContractKey::name))
                .toArray(String[]::new));
    this.memory = memory(root.required("memory"));
  }

  private static Stream<ContractKey<?>> ownKeys() {
    return Memories.all().stream().flatMap(memory -> memory.keys().stream());
  }

  private static Memory memory(Node name) {
    String choices = String.join(", ", Memories.names());
    return Memories.named(name.text())
        .orElseThrow(
            () ->
                name.error(
                    "memory must be one of " + choices + ", not " + Show.quoted(name.text())));
  }

  public static Contract read(Node root) {
    return new ContractReader(root).contract();
  }

  private Contract contract() {
    for (Node node : root.entries().values()) {
      if (node.value() == null) {
        throw node.error(node.name() + " has no value");
      }
    }
    for (ContractKey<?> key : ownKeys().toList()) {
      if (!memory.keys().contains(key) && root.entry(key.name()).isPresent()) {
        throw root.required(key.name())
            .error(key + " does not apply to " + memory.name() + " memory");
      }
    }
    Map<ContractKey<?>, Object> own = new HashMap<>();
    memory.keys().forEach(key -> key.read(root).ifPresent(value -> own.put(key, value)));
    return new Contract(
        memory,
        expiry(),
        visibility(),
        root.optional("concurrentCalls").map(Node::bool).orElse(true),
        atomic(),
        choice("durability", Contract.Durability.KILL),
        limit("recovery").map(Node::duration).orElse(Duration.ZERO),
        new Contract.Fields(
            choice("numbers", Contract.Numbers.EXACT),
            root.optional("addedKeys").stream()
                .flatMap(node -> node.words().stream())
                .map(Node::text)
                .collect(Collectors.toCollection(TreeSet::new))),
        upgrades(),
        Map.copyOf(own));
  }

  private Optional<Node> limit(String key) {
    return root.optional(key).filter(node -> !node.isNone());
  }

  private <E extends Enum<E>> E choice(String key, E otherwise) {
    return root.optional(key)
        .map(node -> node.choice(otherwise.getDeclaringClass()))
        .orElse(otherwise);
  }

  private Contract.@Nullable Expiry expiry() {
    Optional<Node> ttl = limit("ttl");
    Optional<Node> refreshOn = root.optional("refreshOn");
    if (ttl.isEmpty()) {
      for (String key : List.of("refreshOn", "ttlSlack")) {
        if (root.optional(key).isPresent() && root.optional("ttl").isEmpty()) {
          throw root.required(key).error(key + " needs a ttl");
        }
      }
      return null;
    }
    Duration duration = ttl.get().duration();
    Node refresh =
        refreshOn.orElseThrow(
            () -> ttl.get().error("a ttl needs refreshOn: [write], [read], [write, read] or []"));
    Duration slack = limit("ttlSlack").map(Node::duration).orElse(Duration.ZERO);
    if (slack.compareTo(duration) >= 0) {
      throw root.required("ttlSlack")
          .error("ttlSlack must be less than the ttl, or any write could be lost at once");
    }
    return new Contract.Expiry(duration, slack, refresh.choices(Contract.Access.class));
  }

  private Contract.Visibility visibility() {
    List<OperationType> reads = operations(type -> !type.writes() && !type.has(Trait.VARIANT));
    Map<OperationType, Consistency> levels = new LinkedHashMap<>();
    Optional<Node> given = root.optional("consistency");
    for (OperationType read : reads) {
      given
          .flatMap(
              node ->
                  node.isMap()
                      ? node.only(spellings(reads)).entry(read.spelling())
                      : Optional.of(node))
          .map(node -> node.choice(Consistency.class))
          .filter(level -> level != Consistency.LINEARIZABLE)
          .ifPresent(level -> levels.put(read, level));
    }
    Optional<Node> deadline = limit("deadline");
    if (deadline.isEmpty() && levels.containsValue(Consistency.EVENTUAL)) {
      throw given
          .orElseThrow()
          .error("eventual consistency needs a deadline, such as \"deadline: 2s\"");
    }
    if (deadline.isPresent() && levels.isEmpty()) {
      throw deadline.get().error("a deadline needs a consistency of eventual or read-your-writes");
    }
    return new Contract.Visibility(levels, deadline.map(Node::duration).orElse(null));
  }

  private Set<OperationType> atomic() {
    List<OperationType> types = operations(type -> type.has(Trait.MANY_ITEMS));
    Set<OperationType> atomic = new TreeSet<>(OperationType.ORDER);
    Optional<Node> given = root.optional("atomic");
    if (given.isEmpty() && memory.atomicByDefault()) {
      atomic.addAll(types);
    }
    for (Node word : given.map(Node::words).orElse(List.of())) {
      atomic.add(
          memory
              .operation(word.text())
              .filter(types::contains)
              .orElseThrow(
                  () ->
                      word.error(
                          "atomic may list "
                              + String.join(", ", spellings(types))
                              + ", not "
                              + Show.quoted(word.text()))));
    }
    return atomic;
  }

  private Set<Contract.Upgrade> upgrades() {
    Optional<Node> given = root.optional("upgrades");
    Set<Contract.Upgrade> upgrades =
        given.map(node -> node.choices(Contract.Upgrade.class)).orElse(Set.of());
    if (!memory.embeds() && upgrades.contains(Contract.Upgrade.EMBEDDER)) {
      throw given
          .orElseThrow()
          .error("an embedder upgrade does not apply to " + memory.name() + " memory");
    }
    return upgrades;
  }

  private List<OperationType> operations(Predicate<OperationType> wanted) {
    return memory.operations().stream().filter(wanted).toList();
  }

  private static String[] spellings(List<OperationType> types) {
    return types.stream().map(OperationType::spelling).toArray(String[]::new);
  }
}
