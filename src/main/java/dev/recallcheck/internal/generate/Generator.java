package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.shrink.Complexity;
import dev.recallcheck.internal.shrink.Simplifications;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/** Draws random scenarios. Scenario i depends only on the seed, i and the terms. */
public final class Generator {
  /** The range of sizes in a jqwik property, which has no scenario numbers. */
  private static final int PROPERTY_INDEXES = 100;

  private Generator() {}

  public static Scenario scenario(ScenarioTerms terms, long seed, int index) {
    long mixed = new SplittableRandom(new SplittableRandom(seed).nextLong() + index).nextLong();
    return new RandomSteps(new Chance(new Random(mixed)), terms).scenario(index);
  }

  /** The same scenarios for a jqwik property, which shrinks them by our own simplifications. */
  public static Arbitrary<Scenario> arbitrary(ScenarioTerms terms) {
    Simplifications simplifications = new Simplifications(terms.contract(), terms.profile());
    return Arbitraries.fromGenerator(
        random ->
            new ShrinkableScenario(
                scenario(terms, random.nextLong(), random.nextInt(PROPERTY_INDEXES)),
                simplifications));
  }

  private record ShrinkableScenario(@Override Scenario value, Simplifications simplifications)
      implements Shrinkable<Scenario> {

    @Override
    public Stream<Shrinkable<Scenario>> shrink() {
      Complexity own = simplifications.complexity(value);
      return simplifications
          .candidates(value)
          .filter(candidate -> simplifications.complexity(candidate).compareTo(own) < 0)
          .map(candidate -> new ShrinkableScenario(candidate, simplifications));
    }

    @Override
    public ShrinkingDistance distance() {
      return ShrinkingDistance.of(
          simplifications.complexity(value).key().stream().mapToLong(Long::longValue).toArray());
    }
  }
}
