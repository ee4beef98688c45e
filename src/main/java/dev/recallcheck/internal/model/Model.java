package dev.recallcheck.internal.model;

import dev.recallcheck.internal.memories.conversation.ConversationModel;
import dev.recallcheck.internal.memories.conversation.Sightings;
import dev.recallcheck.internal.memories.longterm.LongTermModel;
import java.util.List;
import java.util.Optional;

/** The reference model: what each call of one history means under a contract. */
public interface Model {

  /**
   * The model for these calls.
   *
   * @param anyEmbedder whether searches were made with an embedder that we do not know
   */
  static Model of(Contract contract, List<Call> calls, boolean anyEmbedder) {
    return !contract.memory().identifiesItems()
        ? new ConversationModel(contract, Sightings.NONE)
        : new LongTermModel(contract, calls, anyEmbedder);
  }

  /** A model with the same verdict and far fewer states, which are unfit to show to people. */
  static Model pruned(Contract contract, List<Call> calls, boolean anyEmbedder) {
    return !contract.memory().identifiesItems()
        ? new ConversationModel(contract, Sightings.in(contract, calls))
        : of(contract, calls, anyEmbedder);
  }

  /** What an ok call did and saw, or what one with any other outcome would have done if it ran. */
  Claim claim(Call call);

  /** The states in which the layer may refuse this call although its input is plain, if any. */
  Optional<Effect> refusal(Call call);
}
