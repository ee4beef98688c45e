package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Draws the order of moves in a gated race. */
final class Schedules {
  /** Enough for nearly any call. Moves that it has no use for are skipped. */
  private static final int WHOLE_CALL = 12;

  private Schedules() {}

  /** Uniform, sticky, or a few moves of one call and then all of the others. */
  static List<Integer> any(Chance chance, List<Invoke> invokes) {
    Invoke current = chance.pick(invokes);
    if (chance.percent(40)) {
      return holding(current, chance.pick(List.of(1, 1, 1, 2, 2, 3)), chance.shuffled(invokes));
    }
    List<Integer> schedule = new ArrayList<>();
    int stickiness = chance.percent(30) ? 60 : 0;
    for (int i = invokes.size() * invokes.size() * 4; i > 0; i--) {
      current = chance.percent(stickiness) ? current : chance.pick(invokes);
      schedule.add(current.id());
    }
    return schedule;
  }

  /** One call is held after some moves, while the others run from start to end in turn. */
  static List<Integer> holding(Invoke held, int moves, List<Invoke> invokes) {
    List<Integer> schedule = new ArrayList<>(Collections.nCopies(moves, held.id()));
    for (Invoke other : invokes) {
      schedule.addAll(Collections.nCopies(other.id() == held.id() ? 0 : WHOLE_CALL, other.id()));
    }
    return schedule;
  }
}
