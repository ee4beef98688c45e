package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import java.util.List;
import java.util.function.Consumer;

/** What a kind of memory adds to the cases that the core derives from its operations. */
public interface Workload {
  /** The forms of an operation with arguments at an edge, or with ones that need a feature. */
  List<Operation> edges(ScenarioTerms terms, OperationType type, Example example);

  /** The small cases that only this kind has. */
  List<Consumer<CaseDraft>> cases(ScenarioTerms terms);

  /** What two writes must both carry for their race to differ from that of any two. */
  default List<Payload> racedPayloads(ScenarioTerms terms) {
    return List.of();
  }
}
