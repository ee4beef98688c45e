package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.ContractKey;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The contract keys of long-term memory. */
public final class RecordKeys {
  public static final ContractKey<RepeatedId> REPEATED_ID =
      ContractKey.choice("repeatedId", RepeatedId.REPLACE);

  public static final ContractKey<MetadataUpdate> METADATA_UPDATE =
      ContractKey.choice("metadataUpdate", MetadataUpdate.EITHER);

  public static final ContractKey<Set<Span>> SHARED_ACROSS =
      new ContractKey<>(
          "sharedAcross", EnumSet.allOf(Span.class), node -> node.choices(Span.class));

  public static final ContractKey<Metric> METRIC = ContractKey.choice("metric", Metric.COSINE);

  /** The lowest score that a search returns when the query names none. */
  public static final ContractKey<Double> THRESHOLD =
      new ContractKey<>("threshold", null, node -> node.number(-1, 1));

  public static final ContractKey<Integer> LIST_CAP = ContractKey.limit("listCap");

  /** How many records a user may have before a search is held only to the recall. */
  public static final ContractKey<Integer> EXACT_UP_TO =
      new ContractKey<>("exactUpTo", 100, node -> node.atLeast(0));

  public static final ContractKey<Double> RECALL =
      new ContractKey<>("recall", 0.9, node -> node.number(0, 1));

  public static final ContractKey<RepeatedText> REPEATED_TEXT =
      ContractKey.policy("repeatedText", RepeatedText.STORE);
  public static final ContractKey<Text> TEXT = ContractKey.policy("text", Text.EXACT);
  public static final ContractKey<Ranking> RANKING = ContractKey.policy("ranking", Ranking.EXACT);

  static final List<ContractKey<?>> ALL =
      List.of(
          Contract.IDS,
          REPEATED_ID,
          METADATA_UPDATE,
          SHARED_ACROSS,
          METRIC,
          THRESHOLD,
          LIST_CAP,
          EXACT_UP_TO,
          RECALL,
          REPEATED_TEXT,
          TEXT,
          RANKING,
          Contract.EMBEDDER);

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

  public enum Metric {
    COSINE,
    DOT,
    L2
  }

  public enum RepeatedText {
    STORE,
    IGNORE
  }

  public enum Text {
    EXACT,
    EXTRACTED
  }

  public enum Ranking {
    EXACT,
    ANY
  }

  private RecordKeys() {}

  static void requireCompatible(Node contract) {
    RANKING.requireWithout(THRESHOLD, contract, "a score means nothing under any ranking");
  }

  static boolean ignoresRepeats(Contract contract) {
    return contract.ownKeys().containsKey(REPEATED_TEXT);
  }

  static boolean ranksAnyhow(Contract contract) {
    return contract.ownKeys().containsKey(RANKING);
  }
}
