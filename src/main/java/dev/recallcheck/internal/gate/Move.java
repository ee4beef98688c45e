package dev.recallcheck.internal.gate;

/** An exchange as the gate sees it. */
interface Move extends Exchange {

  /** How it is served if its fate is {@link Traffic.Fate#REFUSE}. */
  Relay refusal();

  /** If it is not, a refusal lets the request through. */
  @Override
  default boolean refusable() {
    return !refusal().is(Relay.Trait.IMPOSSIBLE);
  }

  /** Records the reply, in the form that the client gets. */
  void answer(byte[] reply);
}
