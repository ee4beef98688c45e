package dev.recallcheck.spi;

import dev.recallcheck.adapter.Adapter;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import net.jqwik.api.Arbitrary;
import org.jspecify.annotations.Nullable;

/**
 * An operation that RecallCheck does not know, with its model. It races, meets faults, shrinks and
 * replays as a built-in one does. It is immutable: each setting returns a new one.
 *
 * <pre>{@code
 * OwnOperation.of("dropOldest", Scope.CONVERSATION, Arbitraries.integers().between(0, 3))
 *     .leaving((messages, call) -> messages.stream().skip(call.argument()).toList())
 *     .doneBy(Chat.class, (chat, call) -> chat.drop(call.user(), call.session(), call.argument()));
 *
 * OwnOperation.of("count", Scope.CONVERSATION)
 *     .answering((messages, call) -> messages.size())
 *     .answeredBy(Chat.class, (chat, call) -> chat.count(call.user(), call.session()));
 * }</pre>
 *
 * @param <S> what its model is given
 * @param <T> the type of its argument
 */
public final class OwnOperation<S, T> {
  /**
   * Makes a call that has no answer.
   *
   * <pre>{@code
   * (chat, call) -> chat.clearAll(call.user())
   * }</pre>
   */
  @FunctionalInterface
  public interface Action<A, T> {
    void on(A adapter, OwnCall<T> call) throws Exception;
  }

  /**
   * Makes a call, and gives its answer.
   *
   * <pre>{@code
   * (chat, call) -> chat.page(call.user(), call.session(), call.argument())
   * }</pre>
   */
  @FunctionalInterface
  public interface Question<A, T> {
    @Nullable Object on(A adapter, OwnCall<T> call) throws Exception;
  }

  private final String name;
  private final Scope<S> scope;
  private final @Nullable Arbitrary<T> arguments;
  private boolean takesText;
  private boolean atomic = true;
  private @Nullable BiFunction<S, OwnCall<T>, S> change;
  private @Nullable BiFunction<S, OwnCall<T>, ? extends @Nullable Object> answer;
  private Class<? extends Adapter> adapter = Adapter.class;
  private @Nullable Question<Adapter, T> call;
  private boolean callAnswers;

  private OwnOperation(String name, Scope<S> scope, @Nullable Arbitrary<T> arguments) {
    this.name = Objects.requireNonNull(name, "name");
    this.scope = Objects.requireNonNull(scope, "scope");
    this.arguments = arguments;
  }

  /** An operation without an argument. Its name is a word of letters and digits. */
  public static <S> OwnOperation<S, Void> of(String name, Scope<S> scope) {
    return new OwnOperation<>(name, scope, null);
  }

  /**
   * An operation whose argument is drawn from the arbitrary, and shrinks as that does. A report
   * holds it as JSON, so it is a number, a text, a constant or a record of such values and lists.
   */
  public static <S, T> OwnOperation<S, T> of(String name, Scope<S> scope, Arbitrary<T> arguments) {
    return new OwnOperation<>(name, scope, Objects.requireNonNull(arguments, "arguments"));
  }

  /**
   * Makes it a write. The model is given a copy of what is held, which it may change, and returns
   * what is held afterwards.
   */
  public OwnOperation<S, T> leaving(BiFunction<S, OwnCall<T>, S> model) {
    return with(copy -> copy.change = Objects.requireNonNull(model, "model"));
  }

  /**
   * What the layer must answer, given what was held before the call. Lists, sets, maps, records and
   * optionals are compared part by part, and numbers by their value.
   */
  public OwnOperation<S, T> answering(BiFunction<S, OwnCall<T>, ? extends @Nullable Object> model) {
    return with(copy -> copy.answer = Objects.requireNonNull(model, "model"));
  }

  /** Gives each call a new {@link OwnCall#text} to store, by which a finding can trace it. */
  public OwnOperation<S, T> withText() {
    return with(copy -> copy.takesText = true);
  }

  /**
   * Lets an operation on all of a user's go through the conversations or records one by one. Its
   * model is then applied to each alone, and its answer is judged only if no write overlaps it.
   */
  public OwnOperation<S, T> notAtomic() {
    return with(copy -> copy.atomic = false);
  }

  /** How an adapter of this class does an operation that has no answer. */
  public <A extends Adapter> OwnOperation<S, T> doneBy(Class<A> type, Action<A, T> action) {
    Question<A, T> silent =
        (layer, given) -> {
          action.on(layer, given);
          return null;
        };
    return answeredBy(type, silent).with(copy -> copy.callAnswers = false);
  }

  /** How an adapter of this class does an operation that has an answer. */
  public <A extends Adapter> OwnOperation<S, T> answeredBy(Class<A> type, Question<A, T> question) {
    return with(
        copy -> {
          copy.adapter = type;
          copy.call = (layer, given) -> question.on(type.cast(layer), given);
          copy.callAnswers = true;
        });
  }

  private OwnOperation<S, T> with(Consumer<OwnOperation<S, T>> setting) {
    OwnOperation<S, T> copy = new OwnOperation<>(name, scope, arguments);
    copy.takesText = takesText;
    copy.atomic = atomic;
    copy.change = change;
    copy.answer = answer;
    copy.adapter = adapter;
    copy.call = call;
    copy.callAnswers = callAnswers;
    setting.accept(copy);
    return copy;
  }

  /** Its name in findings and reports. */
  public String name() {
    return name;
  }

  /** What it is about. */
  public Scope<S> scope() {
    return scope;
  }

  /** Empty if it takes no argument. */
  public Optional<Arbitrary<T>> arguments() {
    return Optional.ofNullable(arguments);
  }

  /** Whether it is declared {@link #withText}. */
  public boolean takesText() {
    return takesText;
  }

  /** False if it is declared {@link #notAtomic}. */
  public boolean isAtomic() {
    return atomic;
  }

  /** What {@link #leaving} was given. */
  public Optional<BiFunction<S, OwnCall<T>, S>> change() {
    return Optional.ofNullable(change);
  }

  /** What {@link #answering} was given. */
  public Optional<BiFunction<S, OwnCall<T>, ? extends @Nullable Object>> answer() {
    return Optional.ofNullable(answer);
  }

  /** The class of the adapters that can do it. */
  public Class<? extends Adapter> adapter() {
    return adapter;
  }

  /**
   * How such an adapter does it.
   *
   * @throws IllegalStateException if that has not been said, or does not fit the model
   */
  public Question<Adapter, T> call() {
    if (call == null || callAnswers != (answer != null) || (answer == null && change == null)) {
      throw new IllegalStateException(
          "the operation "
              + name
              + " needs either answering(...) with answeredBy(...), or leaving(...) with doneBy(...)");
    }
    return call;
  }
}
