package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.format.Show;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A thing to do, with its caller and its arguments. It is immutable. */
public final class Operation {
  private final OperationType type;
  private final Caller caller;

  /** In the order of the type's arguments. */
  private final @Nullable Object[] values;

  /** Found once, since the checker asks for them for each of a million calls. */
  private final List<Message> messages;

  Operation(OperationType type, Caller caller) {
    this(type, caller, new Object[type.arguments().size()]);
  }

  private Operation(OperationType type, Caller caller, @Nullable Object[] values) {
    this.type = type;
    this.caller = type.fitted(caller);
    this.values = values;
    List<Message> added = value(Argument.MESSAGES);
    this.messages = added != null ? added : find(Argument.REPLACEMENT).orElse(List.of());
  }

  public OperationType type() {
    return type;
  }

  public Caller caller() {
    return caller;
  }

  /** The same with this value for one of its arguments; null leaves the argument out. */
  public <T> Operation with(Argument<T> argument, @Nullable T value) {
    @Nullable Object[] changed = values.clone();
    changed[type.arguments().indexOf(argument)] = value;
    return new Operation(type, caller, changed);
  }

  /** An operation of another type, with the caller and those arguments that both types take. */
  public Operation as(OperationType other) {
    return new Operation(other, caller, other.arguments().stream().map(this::value).toArray());
  }

  /** Empty if the argument is left out, or is not one of this type's. */
  public <T> Optional<T> find(Argument<T> argument) {
    return Optional.ofNullable(value(argument));
  }

  public <T> T get(Argument<T> argument) {
    return Objects.requireNonNull(value(argument));
  }

  @SuppressWarnings("unchecked") // Each value was stored under an argument of its type.
  private <T> @Nullable T value(Argument<T> argument) {
    int at = type.arguments().indexOf(argument);
    return at < 0 ? null : (T) values[at];
  }

  /** The messages that it writes. */
  public List<Message> messages() {
    return messages;
  }

  /** The same with other messages to write. */
  public Operation withMessages(List<Message> messages) {
    return with(type.takes(Argument.MESSAGES) ? Argument.MESSAGES : Argument.REPLACEMENT, messages);
  }

  /** The whole records that it writes. */
  public List<MemoryRecord> records() {
    MemoryRecord one = value(Argument.RECORD);
    return one != null ? List.of(one) : find(Argument.RECORDS).orElse(List.of());
  }

  /** The record ids that it names. */
  public List<String> ids() {
    String id = value(Argument.ID);
    return id != null ? List.of(id) : records().stream().map(MemoryRecord::id).toList();
  }

  /** The contents and record texts that it writes. */
  public List<String> texts() {
    List<String> texts = new ArrayList<>();
    messages().forEach(message -> texts.add(message.content()));
    records().forEach(record -> texts.add(record.text()));
    find(Argument.TEXT).ifPresent(texts::add);
    texts.addAll(type.ownTexts(this));
    return texts;
  }

  /** The other users whom it lets read. */
  public List<String> readers() {
    return find(Argument.READERS).orElse(List.of());
  }

  /** How many items it asks for, if it says. */
  public Optional<Integer> count() {
    return Stream.of(values)
        .filter(Integer.class::isInstance)
        .map(Integer.class::cast)
        .findFirst()
        .or(() -> find(Argument.QUERY).map(Query::k));
  }

  public Operation rewrite(Rewrite change) {
    Caller newCaller = change.caller(caller);
    @Nullable Object[] changed = new Object[values.length];
    for (int at = 0; at < changed.length; at++) {
      changed[at] = type.arguments().get(at).rewritten(this, change);
    }
    return new Operation(type, newCaller, changed);
  }

  /** As people read it, such as {@code get(alice, r1)}. Long values are cut. */
  public String show() {
    Stream<String> ids =
        Stream.of(caller.user(), caller.session(), caller.agent())
            .filter(Objects::nonNull)
            .map(Show::name);
    Stream<String> arguments = type.arguments().stream().flatMap(each -> each.show(this).stream());
    return Stream.concat(ids, arguments)
        .collect(Collectors.joining(", ", type.spelling() + "(", ")"));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Operation that
        && type.equals(that.type)
        && caller.equals(that.caller)
        && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Objects.hash(type.ordinal(), caller, Arrays.hashCode(values));
  }

  @Override
  public String toString() {
    return type + "[" + caller + ", " + Arrays.toString(values) + "]";
  }
}
