package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.spi.OwnCall;
import dev.recallcheck.spi.OwnOperation;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An operation that a user's test declares. An operation holds its argument as plain JSON. */
public final class OwnOperationType<S, T> implements OperationType {
  /** Each form is raced against each, so only so many arguments make forms. */
  private static final int MOST_FORMS = 3;

  private final OwnOperation<S, T> declared;
  private final OwnOperation.Question<Adapter, T> call;
  private final @Nullable Samples<T> samples;
  private final Memory memory;
  private final Declaration declaration;
  private final int index;

  /**
   * Creates the type.
   *
   * @param samples null if it takes no argument
   * @param index its place among the user's operations
   */
  public OwnOperationType(OwnOperation<S, T> declared, @Nullable Samples<T> samples, int index) {
    this.declared = declared;
    this.samples = samples;
    this.index = index;
    this.memory = Memories.of(declared.scope().memory()).orElseThrow();
    String name = declared.name();
    if (!name.matches("[A-Za-z][A-Za-z0-9]{0,63}") || memory.operation(name).isPresent()) {
      throw new SetupException(
          "an operation's name is a word of letters and digits that no built-in one has, unlike "
              + Show.quoted(name));
    }
    this.call = declared.call();
    this.declaration = declare(declared, memory);
  }

  private static Declaration declare(OwnOperation<?, ?> declared, Memory memory) {
    List<Argument<?>> arguments = new ArrayList<>();
    Set<Trait> traits = EnumSet.of(Trait.OWN);
    if (declared.scope().spansUser()) {
      traits.add(Trait.SPANS_USER);
    } else if (memory.identifiesItems()) {
      arguments.add(Argument.ID);
    }
    declared.arguments().ifPresent(unused -> arguments.add(Argument.OWN));
    declared.change().ifPresent(unused -> traits.add(Trait.WRITES));
    if (declared.takesText()) {
      arguments.add(Argument.TEXT);
    }
    AnswerForm answer = declared.answer().isPresent() ? UsualForm.VALUE : UsualForm.NOTHING;
    return new Declaration(declared.name(), arguments, answer, traits);
  }

  public OwnOperation<S, T> declared() {
    return declared;
  }

  @Override
  public Declaration declaration() {
    return declaration;
  }

  @Override
  public Memory memory() {
    return memory;
  }

  @Override
  public int ordinal() {
    return memory.operations().size() + index;
  }

  /** A read is as fresh as the read of everything has to be. */
  @Override
  public OperationType family() {
    return memory.operations().stream()
        .filter(type -> !writes() && type.has(Trait.SHOWS_ALL))
        .findFirst()
        .orElse(this);
  }

  @Override
  public List<Operation> forms(Example example) {
    return all(example).limit(MOST_FORMS).toList();
  }

  @Override
  public List<Operation> edges(Example example) {
    return all(example).skip(MOST_FORMS).toList();
  }

  private Stream<Operation> all(Example example) {
    Operation bare = OperationType.super.forms(example).get(0);
    Operation form =
        takes(Argument.TEXT) ? bare.with(Argument.TEXT, example.newRecord().text()) : bare;
    return samples == null ? Stream.of(form) : samples.usual().stream().map(v -> with(form, v));
  }

  @Override
  public Operation varied(Operation form, Random random) {
    return samples == null || random.nextBoolean() ? form : with(form, samples.draw(random));
  }

  @Override
  public Stream<Operation> simpler(Operation operation) {
    return samples == null
        ? Stream.empty()
        : samples.simpler(argument(operation)).stream().map(value -> with(operation, value));
  }

  @Override
  public long weight(Operation operation) {
    return samples == null ? 0 : samples.weight(argument(operation));
  }

  private Operation with(Operation operation, T value) {
    Optional<Object> plain = Json.plain(value);
    if (!plain.flatMap(this::read).equals(Optional.of(value))) {
      throw new SetupException(
          "a report cannot hold the argument %s of the operation %s. Make it a number, a text, a constant, or a record, which may hold such values and lists of them"
              .formatted(Show.quoted(String.valueOf(value)), this));
    }
    return operation.with(Argument.OWN, plain.orElseThrow());
  }

  @SuppressWarnings("unchecked") // The class is that of a T.
  private Optional<T> read(Object plain) {
    T sample = Objects.requireNonNull(samples, "this operation has no argument").usual().get(0);
    Class<?> type =
        sample instanceof Enum<?> constant
            ? constant.getDeclaringClass()
            : Stream.<Class<?>>of(List.class, Set.class, Map.class)
                .filter(each -> each.isInstance(sample))
                .findFirst()
                .orElse(sample.getClass());
    return Json.convert(plain, (Class<T>) type);
  }

  private T argument(Operation operation) {
    return read(operation.find(Argument.OWN).orElse("")).orElseThrow();
  }

  /** The operation of a report, as one of this type. */
  public Operation adopt(Operation reported) {
    if (!Set.copyOf(reported.type().arguments()).equals(Set.copyOf(arguments()))
        || reported.find(Argument.OWN).filter(plain -> read(plain).isEmpty()).isPresent()) {
      throw new SetupException(
          reported.show()
              + " does not have the arguments that the operation "
              + this
              + " now takes");
    }
    return reported.as(this);
  }

  @Override
  public @Nullable Object call(Adapter adapter, Operation operation) throws Exception {
    return call.on(adapter, new Given(operation));
  }

  /** What the user's model answers when its scope holds this. */
  @SuppressWarnings("unchecked") // It is only ever given the form of its own scope.
  public @Nullable Object answer(Object held, Operation operation) {
    return declared.answer().orElseThrow().apply((S) held, new Given(operation));
  }

  /** What the user's model leaves of it. */
  @SuppressWarnings("unchecked") // The same.
  public Object change(Object held, Operation operation) {
    S left = declared.change().orElseThrow().apply((S) held, new Given(operation));
    return Objects.requireNonNull(left, "it returned null");
  }

  @Override
  public String toString() {
    return declared.name();
  }

  private final class Given implements OwnCall<T> {
    private final Operation operation;

    Given(Operation operation) {
      this.operation = operation;
    }

    @Override
    public Caller caller() {
      return operation.caller();
    }

    @Override
    public String session() {
      return Optional.ofNullable(caller().session()).orElseThrow(() -> lacks("a session"));
    }

    @Override
    public String id() {
      return operation.find(Argument.ID).orElseThrow(() -> lacks("an id"));
    }

    @Override
    public String text() {
      return operation.find(Argument.TEXT).orElseThrow(() -> lacks("a text"));
    }

    /** A new copy each time, since the user's code may change a list in it. */
    @Override
    public T argument() {
      return operation
          .find(Argument.OWN)
          .flatMap(OwnOperationType.this::read)
          .orElseThrow(() -> lacks("an argument"));
    }

    private SetupException lacks(String what) {
      return new SetupException(
          "the operation "
              + declared.name()
              + " asks its call for "
              + what
              + ", and is not declared to have one");
    }
  }
}
