package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.scenario.Scenario;
import java.util.stream.Stream;

/** One way to make a scenario simpler. */
@FunctionalInterface
public interface Pass {

  /** The likeliest first. Not all of them need be simpler. */
  Stream<Scenario> candidates(Scenario scenario);
}
