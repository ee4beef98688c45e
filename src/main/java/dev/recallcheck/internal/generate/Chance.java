package dev.recallcheck.internal.generate;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitrary;

/** The one source of chance in a scenario. */
public final class Chance {
  private static final int GENERATION_SIZE = 1000;

  private final Random random;

  Chance(Random random) {
    this.random = random;
  }

  /**
   * Takes only arbitraries that keep no state, such as {@code of} and {@code frequency}. Those made
   * by {@code flatMap} or {@code combine} need jqwik's session, which is global and not
   * thread-safe.
   */
  <T> T draw(Arbitrary<T> arbitrary) {
    return arbitrary.generator(GENERATION_SIZE).next(random).value();
  }

  public boolean percent(int chance) {
    return random.nextInt(100) < chance;
  }

  /** Both ends are included. */
  public int between(int least, int most) {
    return least + random.nextInt(Math.max(least, most) - least + 1);
  }

  public <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Keeps each with the given chance, in order. */
  <T> List<T> some(Collection<T> choices, int chance) {
    return choices.stream().filter(choice -> percent(chance)).toList();
  }

  public <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }
}
