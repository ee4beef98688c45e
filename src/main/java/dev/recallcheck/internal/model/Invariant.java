package dev.recallcheck.internal.model;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.spi.Scope;
import java.util.function.Predicate;

/** A user's rule for what a layer may show. */
public record Invariant(String name, Scope<?> scope, Predicate<Object> holds) {
  @SuppressWarnings("unchecked") // It is only ever given the form of its own scope.
  public static <S> Invariant of(String name, Scope<S> scope, Predicate<S> holds) {
    if (name.isBlank()) {
      throw new SetupException("an invariant needs a name");
    }
    return new Invariant(name, scope, state -> holds.test((S) state));
  }

  /** As the subject of a sentence. */
  @Override
  public String toString() {
    return "the invariant " + Show.quoted(name);
  }
}
