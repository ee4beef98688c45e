package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.PlaceContent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A reference model of one conversation, as the checker asks it. */
public interface ConversationRules {
  /** The model that the contract's keys call for. */
  static ConversationRules of(Contract contract) {
    return contract.forgets() ? new BudgetModel(contract) : new ConversationModel(contract);
  }

  /** What may follow an operation that gave this answer, or any answer if it is null. */
  List<PlaceContent> next(PlaceContent held, Operation operation, @Nullable Answer answer);
}
