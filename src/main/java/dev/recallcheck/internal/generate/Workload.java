package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import java.util.List;

/** Fills in the operations of one scenario, in the order in which they stand in it. */
interface Workload {

  int PAST_USUAL_PAGES = 101;

  /** An operation, and how often its last item is written. */
  record Draw(Operation operation, int count) {}

  /**
   * An operation of this kind.
   *
   * @param pair its user, and its session or record id
   */
  Operation single(OperationType kind, List<String> pair);

  /** A write of many items. */
  Draw bulk(List<String> pair);

  /** A count just past one of the usual page sizes. The largest are rare, and come late. */
  static int pastPageSize(Dice dice, int index, boolean batched) {
    if (index >= (batched ? 50 : 400) && dice.percent(batched ? 8 : 3)) {
      return 1001;
    }
    return dice.percent(batched ? 40 : 20)
        ? PAST_USUAL_PAGES
        : dice.pick(List.of(11, 21, 21, 26, 51));
  }
}
