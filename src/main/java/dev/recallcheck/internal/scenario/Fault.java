package dev.recallcheck.internal.scenario;

import dev.recallcheck.internal.model.Contract.Durability;

/** Something that goes wrong, or changes, under a layer. */
public enum Fault {
  /** Every client gets a new layer instance over the same data. */
  REOPEN,
  RESTART,
  KILL,
  DROP_REQUEST,
  DROP_REPLY,
  REFUSE,
  /** The embedder or the chat model takes long to answer. */
  SLOW,
  /** None of a client's later requests arrive, and a new instance takes its place. */
  CRASH,
  UPGRADE_EMBEDDER,
  UPGRADE_LAYER;

  /** Whether it falls on one request of a call, rather than between calls. */
  public boolean hitsRequest() {
    return this == DROP_REQUEST
        || this == DROP_REPLY
        || this == REFUSE
        || this == SLOW
        || this == CRASH;
  }

  public boolean drops() {
    return this == DROP_REQUEST || this == DROP_REPLY;
  }

  public boolean stopsServer() {
    return this == RESTART || this == KILL;
  }

  /** Whether this way of stopping a store may lose writes that were acknowledged. */
  public boolean mayLose(Durability durability) {
    return durability == Durability.NONE || (durability == Durability.RESTART && this == KILL);
  }
}
