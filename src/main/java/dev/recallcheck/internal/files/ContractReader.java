package dev.recallcheck.internal.files;

import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.AcceptedInput;
import dev.recallcheck.internal.model.Additions;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Contract.Access;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a contract, and fills in what it omits. */
public record ContractReader(Node root, Memory memory) {
  private static final List<String> COMMON =
      List.of(
          "memory",
          "ttl",
          "ttlSlack",
          "refreshOn",
          "consistency",
          "deadline",
          "concurrentCalls",
          "conflicts",
          "atomic",
          "durability",
          "recovery",
          "numbers",
          "addedKeys",
          "upgrades",
          "input");

  private static List<ContractKey<?>> ofMemories() {
    return Memories.all().stream().flatMap(memory -> memory.keys().stream()).distinct().toList();
  }

  /** Every key of a contract, of whichever memory. */
  static String[] keys() {
    return Stream.concat(COMMON.stream(), ofMemories().stream().map(ContractKey::name))
        .toArray(String[]::new);
  }

  public static Contract read(Node root) {
    Node name = root.only(keys()).required("memory");
    String choices = "one of " + String.join(", ", Memories.names());
    Memory memory = Memories.named(name.text()).orElseThrow(() -> name.expected(choices));
    // A key that is given must have a value.
    root.entries().keySet().forEach(root::required);
    for (ContractKey<?> key : ofMemories()) {
      if (!memory.keys().contains(key) && root.entry(key.name()).isPresent()) {
        throw root.required(key.name())
            .error(key + " does not apply to " + memory.name() + " memory");
      }
    }
    memory.requireCompatibleKeys(root);
    return new ContractReader(root, memory).contract();
  }

  private Contract contract() {
    Map<ContractKey<?>, Object> own = new HashMap<>();
    memory.keys().forEach(key -> key.read(root).ifPresent(value -> own.put(key, value)));
    Set<String> addedKeys = new TreeSet<>();
    words("addedKeys").forEach(word -> addedKeys.add(word.text()));
    return new Contract(
        memory,
        expiry(),
        visibility(),
        root.optional("concurrentCalls").map(Node::bool).orElse(true),
        root.optional("conflicts").map(Node::bool).orElse(false),
        atomic(),
        choice("durability", Contract.Durability.KILL),
        limit("recovery").map(Node::duration).orElse(Duration.ZERO),
        new Contract.Fields(choice("numbers", Contract.Numbers.EXACT), addedKeys),
        upgrades(),
        Map.copyOf(own),
        root.optional("input").map(AcceptedInputJson::read).orElse(AcceptedInput.ANY),
        Additions.NONE);
  }

  private List<Node> words(String key) {
    return root.optional(key).map(Node::words).orElse(List.of());
  }

  /** Empty if the key is left out, or is "none". */
  private Optional<Node> limit(String key) {
    return root.optional(key).filter(node -> !node.isNone());
  }

  private <E extends Enum<E>> E choice(String key, E otherwise) {
    return ContractKey.choice(key, otherwise).read(root).orElseThrow();
  }

  private Contract.@Nullable Expiry expiry() {
    Optional<Node> ttl = limit("ttl");
    if (ttl.isEmpty()) {
      for (String key : List.of("refreshOn", "ttlSlack")) {
        if (root.optional(key).isPresent() && root.optional("ttl").isEmpty()) {
          throw root.required(key).error(key + " needs a ttl");
        }
      }
      return null;
    }
    Duration duration = ttl.get().duration();
    if (root.optional("refreshOn").isEmpty()) {
      throw ttl.get().error("a ttl needs refreshOn: [write], [read], [write, read] or []");
    }
    Duration slack = limit("ttlSlack").map(Node::duration).orElse(Duration.ZERO);
    if (slack.compareTo(duration) >= 0) {
      throw root.required("ttlSlack")
          .error("ttlSlack must be less than the ttl, or any write could be lost at once");
    }
    return new Contract.Expiry(duration, slack, root.required("refreshOn").choices(Access.class));
  }

  private Contract.Visibility visibility() {
    List<OperationType> reads = operations(type -> !type.writes() && !type.has(Trait.VARIANT));
    Map<OperationType, Consistency> levels = new LinkedHashMap<>();
    Optional<Node> given = root.optional("consistency");
    given.filter(Node::isMap).ifPresent(byRead -> byRead.only(spellings(reads)));
    for (OperationType read : reads) {
      given
          .flatMap(node -> node.isMap() ? node.entry(read.spelling()) : given)
          .map(node -> node.choice(Consistency.class))
          .filter(level -> level != Consistency.LINEARIZABLE)
          .ifPresent(level -> levels.put(read, level));
    }
    Optional<Node> deadline = limit("deadline");
    if (deadline.isEmpty() && levels.containsValue(Consistency.EVENTUAL)) {
      throw root.required("consistency")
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
    if (memory.atomicByDefault() && root.optional("atomic").isEmpty()) {
      types.stream().filter(type -> !type.has(Trait.SPANS_USER)).forEach(atomic::add);
    }
    String choices = "atomic may list " + String.join(", ", spellings(types)) + ", not ";
    for (Node word : words("atomic")) {
      Optional<OperationType> type = memory.operation(word.text()).filter(types::contains);
      atomic.add(type.orElseThrow(() -> word.error(choices + Show.quoted(word.text()))));
    }
    return atomic;
  }

  private Set<Contract.Upgrade> upgrades() {
    Optional<Node> given = root.optional("upgrades");
    Set<Contract.Upgrade> upgrades =
        given.map(node -> node.choices(Contract.Upgrade.class)).orElse(Set.of());
    if (!memory.embeds() && upgrades.contains(Contract.Upgrade.EMBEDDER)) {
      throw given.get().error("an embedder upgrade does not apply to " + memory.name() + " memory");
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
