package dev.recallcheck.internal.files;

import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Contract.Consistency;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.OperationType;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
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
  private static final List<String> LONG_TERM =
      List.of(
          "ids",
          "repeatedId",
          "metadataUpdate",
          "sharedAcross",
          "metric",
          "threshold",
          "listCap",
          "exactUpTo",
          "recall");
  private static final List<OperationType> MULTI_ITEM =
      List.of(
          OperationType.APPEND,
          OperationType.REPLACE,
          OperationType.LIST,
          OperationType.SEARCH,
          OperationType.DELETE_ALL,
          OperationType.PUT_ALL);

  private final Node root;
  private final Memory memory;

  private ContractReader(Node root) {
    this.root =
        root.only(
            Stream.of(COMMON, List.of("window"), LONG_TERM)
                .flatMap(List::stream)
                .toArray(String[]::new));
    this.memory = root.required("memory").choice(Memory.class);
  }

  public static Contract read(Node root) {
    return new ContractReader(root).contract();
  }

  private Contract contract() {
    root.entries().values().stream()
        .filter(node -> node.value() == null)
        .findFirst()
        .ifPresent(
            node -> {
              throw node.error(node.name() + " has no value");
            });
    for (String foreign : memory == Memory.CONVERSATION ? LONG_TERM : List.of("window")) {
      root.entry(foreign)
          .ifPresent(
              node -> {
                throw node.error(foreign + " does not apply to " + Words.of(memory) + " memory");
              });
    }
    return new Contract(
        memory,
        limit("window").map(node -> node.atLeast(1)).orElse(null),
        expiry(),
        visibility(),
        root.optional("concurrentCalls").map(Node::bool).orElse(true),
        atomic(),
        choice("durability", Contract.Durability.KILL),
        limit("recovery").map(Node::duration).orElse(Duration.ZERO),
        new Contract.Records(
            choice("ids", Contract.Ids.CALLER),
            choice("repeatedId", Contract.RepeatedId.REPLACE),
            choice("metadataUpdate", Contract.MetadataUpdate.EITHER),
            root.optional("sharedAcross")
                .map(node -> node.choices(Contract.Span.class))
                .orElse(EnumSet.allOf(Contract.Span.class))),
        new Contract.Fields(
            choice("numbers", Contract.Numbers.EXACT),
            root.optional("addedKeys").stream()
                .flatMap(node -> node.words().stream())
                .map(Node::text)
                .collect(Collectors.toCollection(TreeSet::new))),
        new Contract.Retrieval(
            choice("metric", Contract.Metric.COSINE),
            limit("threshold").map(node -> node.number(-1, 1)).orElse(null),
            limit("listCap").map(node -> node.atLeast(1)).orElse(null),
            root.optional("exactUpTo").map(node -> node.atLeast(0)).orElse(100),
            root.optional("recall").map(node -> node.number(0, 1)).orElse(0.9)),
        upgrades());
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
    List<OperationType> reads =
        memory == Memory.CONVERSATION
            ? List.of(OperationType.HISTORY)
            : List.of(OperationType.GET, OperationType.LIST, OperationType.SEARCH);
    Map<OperationType, Consistency> levels = new EnumMap<>(OperationType.class);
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
    List<OperationType> kinds =
        MULTI_ITEM.stream().filter(kind -> kind.memory() == memory).toList();
    Set<OperationType> atomic = EnumSet.noneOf(OperationType.class);
    Optional<Node> given = root.optional("atomic");
    if (given.isEmpty() && memory == Memory.CONVERSATION) {
      atomic.addAll(kinds);
    }
    for (Node word : given.map(Node::words).orElse(List.of())) {
      atomic.add(
          OperationType.named(word.text())
              .filter(kinds::contains)
              .orElseThrow(
                  () ->
                      word.error(
                          "atomic may list "
                              + String.join(", ", spellings(kinds))
                              + ", not "
                              + Show.quoted(word.text()))));
    }
    return atomic;
  }

  private Set<Contract.Upgrade> upgrades() {
    Optional<Node> given = root.optional("upgrades");
    Set<Contract.Upgrade> upgrades =
        given.map(node -> node.choices(Contract.Upgrade.class)).orElse(Set.of());
    if (memory == Memory.CONVERSATION && upgrades.contains(Contract.Upgrade.EMBEDDER)) {
      throw given.orElseThrow().error("an embedder upgrade does not apply to conversation memory");
    }
    return upgrades;
  }

  private static String[] spellings(List<OperationType> kinds) {
    return kinds.stream().map(OperationType::spelling).toArray(String[]::new);
  }
}
