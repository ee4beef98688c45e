package dev.recallcheck.internal.generate;

import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;

/** The one source of chance in a scenario. */
record Chance(Random random) {
  private static final int GENERATION_SIZE = 1000;

  /**
   * Takes only arbitraries that keep no state, such as {@code of} and {@code randomValue}. Those
   * made by {@code flatMap} or {@code combine} need jqwik's session, which is global and not
   * thread-safe.
   */
  <T> T draw(Arbitrary<T> arbitrary) {
    return arbitrary.generator(GENERATION_SIZE).next(random).value();
  }

  /** Up to so many draws, and perhaps none. */
  <T> List<T> few(int most, Arbitrary<T> arbitrary) {
    return Stream.generate(() -> draw(arbitrary)).limit(between(0, most)).toList();
  }

  boolean coin() {
    return random.nextBoolean();
  }

  /** Both ends are included. */
  int between(int least, int most) {
    return least + random.nextInt(Math.max(least, most) - least + 1);
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Any subset, in order. */
  <T> List<T> some(Collection<T> choices) {
    return choices.stream().filter(choice -> coin()).toList();
  }
}
