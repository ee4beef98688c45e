package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.run.Run;
import java.util.List;
import java.util.function.Consumer;

/** A few steps that put one thing to the test. It can be written into any slot of a scenario. */
interface SmallCase {
  /** What else there is to try, given how the layer behaved in a run that held the case. */
  interface FollowUps {
    FollowUps NONE = run -> List.of();

    List<SmallCase> of(Run run);
  }

  FollowUps write(CaseDraft draft);

  /** Whether it is about a layer's very first calls, so that no other case may come before it. */
  default boolean comesFirst() {
    return false;
  }

  /** The cases that it stands for, and that are run apart if it does not pass. */
  default List<SmallCase> parts() {
    return List.of();
  }

  /** How many of the plan's cases it counts as. */
  default int count() {
    return 1;
  }

  static SmallCase of(Consumer<CaseDraft> steps) {
    return draft -> {
      steps.accept(draft);
      return FollowUps.NONE;
    };
  }
}
