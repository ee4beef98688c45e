package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A kind of memory. Each is found through {@link ServiceLoader}, and has one instance, which {@link
 * Memories} gives.
 */
public interface Memory {
  /** Its name in contracts and flags. */
  String name();

  /** The interface that a Java adapter implements. */
  Class<? extends Adapter> adapter();

  /** The plainest first. */
  List<OperationType> operations();

  /** The contract keys that only this kind has. */
  List<ContractKey<?>> keys();

  /** Throws if the map of a contract has keys of this kind that do not go together. */
  void requireCompatibleKeys(Node contract);

  /** The key that bounds how many items a read of everything shows, if there is one. */
  Optional<ContractKey<Integer>> limit();

  /** How many of the newest items stay, if older ones may be forgotten by an unknown budget. */
  default Optional<Integer> keeps(Contract contract) {
    return Optional.empty();
  }

  /** As {@link Contract#rewords}. */
  boolean rewords(Contract contract);

  /** Whether the contract lets this type of read leave out any item, so that none can oblige it. */
  default boolean mayShowNothing(Contract contract, OperationType read) {
    return false;
  }

  /** What a layer in a child process is taken to support if it declares no features. */
  Set<Feature> usualFeatures();

  /**
   * Whether each item has an id and a life of its own. If not, the items of one user and session
   * are one whole, and every call names a session.
   */
  boolean identifiesItems();

  /** Whether an item's id may be any text, so that odd ones are worth trying. */
  default boolean takesAnyId() {
    return identifiesItems();
  }

  /** Whether its layers turn texts into vectors. */
  boolean embeds();

  /**
   * Whether the operations on several items of one scope are atomic where the contract does not
   * say.
   */
  boolean atomicByDefault();

  /** The caller without the ids that do not set its data apart from another's. */
  Caller scope(Contract contract, Caller caller);

  /** Stores one item. The id has no use unless the memory {@link #identifiesItems}. */
  Operation write(Caller caller, String id, String text, Map<String, @Nullable Object> metadata);

  /** A read that every layer offers, and that shows the item with this text among so many. */
  Operation read(Caller caller, String text, int among);

  /** The reads that show what these operations have left in one scope, the broadest first. */
  List<Operation> closingReads(Caller caller, List<Operation> operations);

  /** What it gives to each later stage, such as the generator. Each stage declares an interface. */
  List<Object> parts();

  default <T> T part(Class<T> stage) {
    for (Object part : parts()) {
      if (stage.isInstance(part)) {
        return stage.cast(part);
      }
    }
    throw new IllegalStateException(name() + " memory has no " + stage.getSimpleName());
  }

  /** A caller with those of these ids that a layer with these features takes. */
  default Caller caller(Set<Feature> features, String user, String session, String agent) {
    return new Caller(
        user,
        !identifiesItems() || features.contains(Feature.SESSIONS) ? session : null,
        identifiesItems() && features.contains(Feature.AGENTS) ? agent : null);
  }

  /** The operation that a file or a child means by this word, in any letter case. */
  default Optional<OperationType> operation(String word) {
    // A long history asks a million times, and nearly always in the usual spelling.
    for (OperationType type : operations()) {
      if (type.spelling().equals(word)) {
        return Optional.of(type);
      }
    }
    return operations().stream().filter(type -> Words.same(type.spelling(), word)).findFirst();
  }
}
