package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.generate.IdPairs.Pair;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Step;
import java.util.List;
import java.util.function.Function;

/** Fills in the operations of one scenario, in the order in which they stand in it. */
public abstract class Workload {
  static final int PAST_USUAL_PAGES = 101;

  public final Chance chance;
  protected final Draws draws;
  protected final Profile profile;
  protected final Payloads payloads;

  /** How many items a read of everything shows at most. */
  protected final int limit;

  /**
   * What a kind of memory gives to the generator.
   *
   * @param oneIdChance the percent of one user's scenarios that keep to one session or item
   * @param sameIdChance the percent of racing writes of new items that name the same one
   */
  public record Source(Function<Draws, Workload> start, int oneIdChance, int sameIdChance) {}

  /** What the operations of the scenario with this index are drawn from. */
  public record Draws(
      Chance chance, ScenarioTerms terms, Theme theme, IdPairs ids, Payloads payloads, int index) {}

  protected Workload(Draws draws) {
    this.chance = draws.chance();
    this.draws = draws;
    this.profile = draws.terms().profile();
    this.payloads = draws.payloads();
    this.limit = draws.terms().contract().limit().orElse(Integer.MAX_VALUE);
  }

  protected abstract Operation single(OperationType type, Pair pair);

  /** An invocation with this id that writes many items. The generator gives it its client. */
  protected abstract Step.Invoke bulk(int id, Pair pair);

  /** The calls in which an agent might make this write, one after the other. */
  protected List<Operation> inTurns(Operation write) {
    return List.of(write);
  }

  /** A count just past one of the usual page sizes. The largest are rare, and come late. */
  protected int pastPageSize(boolean batched) {
    if (draws.index() >= (batched ? 50 : 400) && chance.percent(batched ? 8 : 3)) {
      return 1001;
    }
    return chance.percent(batched ? 40 : 20)
        ? PAST_USUAL_PAGES
        : chance.pick(List.of(11, 21, 21, 26, 51));
  }
}
