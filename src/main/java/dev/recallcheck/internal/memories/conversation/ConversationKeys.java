package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.ContractKey;
import java.util.List;
import java.util.Set;

/** The contract keys of conversation memory. */
public final class ConversationKeys {
  /** How many of the newest messages a conversation keeps. */
  public static final ContractKey<Integer> WINDOW = ContractKey.limit("window");

  /** How many of them it keeps at least, under a budget that the contract does not give. */
  public static final ContractKey<Integer> KEEPS = ContractKey.limit("keeps");

  public static final ContractKey<Older> OLDER = ContractKey.policy("older", Older.DROPPED);
  public static final ContractKey<Evicts> EVICTS = ContractKey.policy("evicts", Evicts.MESSAGES);
  public static final ContractKey<SystemRule> SYSTEM =
      ContractKey.policy("system", SystemRule.PLAIN);

  static final List<ContractKey<?>> ALL = List.of(WINDOW, KEEPS, OLDER, EVICTS, SYSTEM);

  /** What becomes of the messages beyond the budget. */
  public enum Older {
    DROPPED,
    SUMMARISED
  }

  /** What an eviction takes at once. */
  public enum Evicts {
    MESSAGES,
    TURNS
  }

  private ConversationKeys() {}

  static void requireCompatible(Node contract) {
    KEEPS.requireWithout(
        WINDOW, contract, "the one gives the least that is kept, and the other the exact number");
    OLDER.requireWithout(WINDOW, contract, "give keeps in the place of window");
    OLDER.requireWith(List.of(KEEPS), contract);
    EVICTS.requireWith(List.of(WINDOW, KEEPS), contract);
  }

  /** Whether the contract has any key but the window. */
  static boolean hasPolicy(Contract contract) {
    return !Set.of(WINDOW).containsAll(contract.ownKeys().keySet());
  }
}
