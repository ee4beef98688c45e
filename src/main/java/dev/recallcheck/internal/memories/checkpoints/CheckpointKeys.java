package dev.recallcheck.internal.memories.checkpoints;

import dev.recallcheck.internal.model.ContractKey;
import java.util.List;

/** The contract keys of checkpoints. Released savers differ on both, so each is open by default. */
final class CheckpointKeys {
  static final ContractKey<Latest> LATEST = ContractKey.choice("latest", Latest.EITHER);
  static final ContractKey<RepeatedWrite> REPEATED_WRITE =
      ContractKey.choice("repeatedWrite", RepeatedWrite.EITHER);
  static final List<ContractKey<?>> ALL = List.of(LATEST, REPEATED_WRITE);

  enum Latest {
    /** The one with the greatest id, or the one that was put last. */
    EITHER,
    GREATEST
  }

  /** Which of two ordinary writes with one task and index stays. */
  enum RepeatedWrite {
    EITHER,
    FIRST,
    LAST
  }

  private CheckpointKeys() {}
}
