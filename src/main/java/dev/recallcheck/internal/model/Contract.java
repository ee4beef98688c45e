package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Caller;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a layer promises. Isolation between users is not here, because it never relaxes.
 *
 * @param window how many of the newest messages a conversation keeps; null for all
 * @param concurrentCalls whether calls on one conversation, or one user's records, may overlap
 * @param atomic the multi-item operations that happen at one instant
 * @param recovery how long calls may go on failing after a fault; zero if they may not
 */
public record Contract(
    Memory memory,
    @Nullable Integer window,
    @Nullable Expiry expiry,
    Visibility visibility,
    boolean concurrentCalls,
    Set<OperationType> atomic,
    Durability durability,
    Duration recovery,
    Records records,
    Fields fields,
    Retrieval retrieval,
    Set<Upgrade> upgrades) {

  /**
   * A time to live, and what starts it anew.
   *
   * @param slack how much shorter or longer than the ttl a life may be
   */
  public record Expiry(Duration ttl, Duration slack, Set<Access> refreshOn) {}

  public enum Access {
    WRITE,
    READ
  }

  /** How fresh each kind of read is. A kind that is not listed is linearizable. */
  public record Visibility(Map<OperationType, Consistency> reads, @Nullable Duration deadline) {
    public Consistency of(OperationType kind) {
      return reads.getOrDefault(kind.family(), Consistency.LINEARIZABLE);
    }
  }

  public enum Consistency {
    LINEARIZABLE,
    READ_YOUR_WRITES,
    EVENTUAL
  }

  /** The worst that acknowledged writes survive. */
  public enum Durability {
    KILL,
    RESTART,
    NONE
  }

  /** How long-term records are identified and changed. */
  public record Records(
      Ids ids, RepeatedId repeatedId, MetadataUpdate metadataUpdate, Set<Span> sharedAcross) {}

  public enum Ids {
    CALLER,
    STORE
  }

  public enum RepeatedId {
    REPLACE,
    /** Replaces the text, and merges the metadata. */
    MERGE,
    IGNORE,
    REJECT
  }

  public enum MetadataUpdate {
    EITHER,
    REPLACE,
    MERGE
  }

  public enum Span {
    SESSIONS,
    AGENTS
  }

  /** How exactly metadata comes back. */
  public record Fields(Numbers numbers, Set<String> addedKeys) {}

  public enum Numbers {
    EXACT,
    DOUBLE,
    FLOAT
  }

  /**
   * What search and list return.
   *
   * @param threshold the lowest score that a search returns when the query names none
   * @param exactUpTo how many records a user may have before search is held only to the recall
   */
  public record Retrieval(
      Metric metric,
      @Nullable Double threshold,
      @Nullable Integer listCap,
      int exactUpTo,
      double recall) {}

  public enum Metric {
    COSINE,
    DOT,
    L2
  }

  public enum Upgrade {
    EMBEDDER,
    /** A new version of the layer takes over from the old one. */
    LAYER,
    /** The old and the new version run side by side. */
    ROLLING
  }

  /** The same promises, with every read fresh. */
  public Contract linearizable() {
    Visibility fresh = new Visibility(Map.of(), null);
    return new Contract(
        memory,
        window,
        expiry,
        fresh,
        concurrentCalls,
        atomic,
        durability,
        recovery,
        records,
        fields,
        retrieval,
        upgrades);
  }

  /** The conversation, or the set of records, that a caller reads and writes. */
  public Caller scope(Caller caller) {
    if (memory == Memory.CONVERSATION) {
      return caller;
    }
    return new Caller(
        caller.user(),
        records.sharedAcross().contains(Span.SESSIONS) ? null : caller.session(),
        records.sharedAcross().contains(Span.AGENTS) ? null : caller.agent());
  }
}
