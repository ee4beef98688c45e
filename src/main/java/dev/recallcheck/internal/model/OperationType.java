package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A thing that a layer can be asked to do. Each memory declares its own, and the core knows them
 * only by their arguments and traits.
 */
public interface OperationType {
  /** The order of a memory's operations, in which the plainest is first. */
  Comparator<OperationType> ORDER = Comparator.comparingInt(OperationType::ordinal);

  /** What the core may take for granted. An operation with none of these is a read. */
  enum Trait {
    /** Every layer offers it. */
    REQUIRED,
    WRITES,
    /** It stores new items. */
    ADDS,
    /** It changes a part of an item. */
    EDITS,
    /** It takes the oldest item away, or can. */
    EVICTS,
    /** It takes all of the caller's items away. */
    CLEARS,
    /** It shows all of the caller's items. */
    SHOWS_ALL,
    /** Its arguments choose which items it shows. */
    QUERIES,
    /** It can touch several items, and is atomic only if the contract says so. */
    MANY_ITEMS,
    /** It is an earlier operation of the same name with one more argument, and is offered apart. */
    VARIANT,
    /** A user's test declares it. */
    OWN,
    /** It concerns all that its user has. A built-in one names no session. */
    SPANS_USER
  }

  /**
   * The name, the JSON form and the traits of an operation.
   *
   * @param spelling the name in files and on the bridge, and that of the adapter's method
   */
  record Declaration(
      String spelling, List<Argument<?>> arguments, AnswerForm answer, Set<Trait> traits) {}

  Declaration declaration();

  Memory memory();

  /** Its place in {@link Memory#operations}. */
  int ordinal();

  /** Calls a Java adapter, and returns what that returned. */
  @Nullable Object call(Adapter adapter, Operation operation) throws Exception;

  /**
   * Plain operations that have an effect, or an answer, once the example's item is stored: one for
   * each way of acting on it. The sweep races each, and aims faults at each.
   */
  default List<Operation> forms(Example example) {
    Operation bare = by(example.caller());
    return List.of(takes(Argument.ID) ? bare.with(Argument.ID, example.id()) : bare);
  }

  default Operation example(Example example) {
    return forms(example).get(0);
  }

  /** Further forms, which are only called in turn with others. */
  default List<Operation> edges(Example example) {
    return List.of();
  }

  /** One of its forms, with any argument that chance is to choose. */
  default Operation varied(Operation form, Random random) {
    return form;
  }

  /** How far from the simplest those of its arguments are that the core cannot weigh. */
  default long weight(Operation operation) {
    return 0;
  }

  /** The operation with simpler arguments, the likeliest to keep a failure first. */
  default Stream<Operation> simpler(Operation operation) {
    return Stream.empty();
  }

  /** What is wrong with an operation in a file, although each of its arguments is right. */
  default Optional<String> flaw(Operation operation) {
    return Optional.empty();
  }

  /** The texts that it writes in arguments which the core does not know. */
  default List<String> ownTexts(Operation operation) {
    return List.of();
  }

  /** The caller with the ids that this type takes, and no others. */
  default Caller fitted(Caller caller) {
    return caller;
  }

  /** An operation of this type, to which {@link Operation#with} gives its arguments. */
  default Operation by(Caller caller) {
    return new Operation(this, caller);
  }

  default String spelling() {
    return declaration().spelling();
  }

  /** The name under which a layer offers it: a variant goes by the argument that sets it apart. */
  default String offeredAs() {
    return has(Trait.VARIANT) ? arguments().get(arguments().size() - 1).key() : spelling();
  }

  /** The operation that a contract names when it speaks of this one. */
  default OperationType family() {
    return has(Trait.VARIANT) ? memory().operation(spelling()).orElseThrow() : this;
  }

  default List<Argument<?>> arguments() {
    return declaration().arguments();
  }

  default boolean takes(Argument<?> argument) {
    return arguments().contains(argument);
  }

  default AnswerForm answer() {
    return declaration().answer();
  }

  default String show(Answer answer) {
    return answer().show(answer);
  }

  default boolean has(Trait trait) {
    return declaration().traits().contains(trait);
  }

  default boolean writes() {
    return has(Trait.WRITES);
  }

  /** Whether it is built in, and concerns all sessions of its user without naming one. */
  default boolean spansSessions() {
    return has(Trait.SPANS_USER) && !has(Trait.OWN);
  }

  /** Whether it can take away items that it does not name. */
  default boolean erases() {
    return writes() && !has(Trait.ADDS) && !takes(Argument.ID);
  }
}
