package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;

/** A memory's reference model, in the form in which the general search runs it on one history. */
public interface ModelEffects {
  /** What an ok call did and saw, or what one with any other outcome would have done if it ran. */
  CallEffects of(Call call);

  /** What must hold for the layer to reject this call, although its input gives no reason. */
  default CallEffects ofRejected(Call call) {
    return CallEffects.impossible("an answer");
  }
}
