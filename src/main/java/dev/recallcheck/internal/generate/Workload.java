package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import java.util.List;

/** Fills in the operations of one scenario, in the order in which they stand in it. */
public interface Workload {
  int PAST_USUAL_PAGES = 101;

  /** What a kind of memory gives to the generator. */
  interface Source {
    Workload start(Draws draws);

    /** The chance, in percent, that a scenario of one user keeps to one session or item. */
    int oneIdChance();

    /** The chance, in percent, that two racing writes of new items name the same one. */
    int sameIdChance();
  }

  /**
   * What the operations of one scenario are drawn from.
   *
   * @param index the scenario's number
   */
  record Draws(Chance chance, Terms terms, Theme theme, IdPairs ids, Payloads payloads, int index) {
    /** A count just past one of the usual page sizes. The largest are rare, and come late. */
    public int pastPageSize(boolean batched) {
      if (index >= (batched ? 50 : 400) && chance.percent(batched ? 8 : 3)) {
        return 1001;
      }
      return chance.percent(batched ? 40 : 20)
          ? PAST_USUAL_PAGES
          : chance.pick(List.of(11, 21, 21, 26, 51));
    }
  }

  /** An operation, and how often its last item is written. */
  record Repeated(Operation operation, int count) {}

  /**
   * An operation of this type.
   *
   * @param pair its user, and its session or item id
   */
  Operation single(OperationType type, List<String> pair);

  /** A write of many items. */
  Repeated bulk(List<String> pair);

  /** The calls in which an agent might make this write, one after the other. */
  default List<Operation> inTurns(Operation write) {
    return List.of(write);
  }
}
