package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.model.Kind;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Draws the operations of one scenario, in the order in which they stand in it. */
interface Workload {

  /** An operation, and how often its last item is written. */
  record Draw(Operation operation, int count) {}

  /** The operation that fills the memory, which every layer offers. */
  Draw write();

  /**
   * Any operation that the scenario has turned on.
   *
   * @param mayBeBulk false in a race, where a bulk write would make thousands of moves
   */
  Draw next(boolean mayBeBulk);

  /** The kinds that a scenario turns on, each as often as it is to be drawn. */
  static List<Kind> swarm(Dice dice, Profile profile, Kind staple) {
    List<Kind> kinds = new ArrayList<>(Collections.nCopies(dice.between(2, 4), staple));
    List<Kind> offered = Stream.of(Kind.values()).filter(profile::offers).toList();
    kinds.addAll(dice.some(offered, dice.pick(List.of(25, 50, 80))));
    return kinds;
  }

  /** A count just past one of the usual page sizes. The largest are rare, and come late. */
  static int pastPageSize(Dice dice, int index, boolean batched) {
    if (index >= (batched ? 50 : 400) && dice.percent(batched ? 6 : 2)) {
      return 1001;
    }
    return dice.percent(batched ? 30 : 15) ? 101 : dice.pick(List.of(11, 21, 21, 26, 51));
  }
}
