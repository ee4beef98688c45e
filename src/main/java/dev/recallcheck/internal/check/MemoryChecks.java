package dev.recallcheck.internal.check;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.scenario.History;
import java.util.List;
import java.util.Optional;

/**
 * What the checker needs of a kind of memory: its model, and any faster ways to the same verdict.
 */
public interface MemoryChecks {
  /** The model for these calls, with states that are fit to show to people. */
  ModelEffects effects(Contract contract, History history);

  /** How its places look to a model that a user has written. */
  default PlaceView view(Contract contract) {
    throw new SetupException(contract.memory().name() + " memory takes no operation of your own");
  }

  /** A state as people read it. */
  String show(PlaceContent content);

  /**
   * The facts that set a wrong answer apart from what was allowed.
   *
   * @param proof the calls that prove a recorded answer wrong; else empty
   */
  Verdict.Violation compare(WrongAnswer wrong, FirstIllegalCall illegalCall, List<Call> proof);

  /**
   * Whether the faster ways were written for each operation of these calls, and for each key of the
   * contract. If not, the checker takes none of them.
   */
  boolean knows(Contract contract, List<Call> calls);

  /** The verdict on the calls of one scope, if it can be had without the general search. */
  default Optional<Legality> decide(
      Contract contract, History part, Staleness staleness, WaivedRule waived, Budget budget) {
    return Optional.empty();
  }

  /** A model with the same verdict and fewer states. */
  default ModelEffects prunedEffects(Contract contract, History history) {
    return effects(contract, history);
  }

  /** Where a contract lets a layer choose a rule once and for all, the contract for each choice. */
  default List<Contract> choices(Contract contract, History history) {
    return List.of(contract);
  }
}
