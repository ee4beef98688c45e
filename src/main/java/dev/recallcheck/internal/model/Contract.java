package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Caller;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a layer promises. Isolation between users is not here, because it never relaxes.
 *
 * @param concurrentCalls whether calls on one scope may overlap
 * @param conflicts whether a write may be refused because of another writer
 * @param atomic the operations on several items that happen at one instant
 * @param recovery how long calls may go on failing after a fault; zero if they may not
 * @param ownKeys the value of each of the {@link Memory#keys} that has one
 */
public record Contract(
    Memory memory,
    @Nullable Expiry expiry,
    Visibility visibility,
    boolean concurrentCalls,
    boolean conflicts,
    Set<OperationType> atomic,
    Durability durability,
    Duration recovery,
    Fields fields,
    Set<Upgrade> upgrades,
    Map<ContractKey<?>, Object> ownKeys,
    AcceptedInput input,
    Additions additions) {
  public static final int LARGEST_FILLABLE = 2000;

  /** Who chooses the ids, in a memory that {@link Memory#identifiesItems}. */
  public static final ContractKey<Ids> IDS = ContractKey.choice("ids", Ids.CALLER);

  /** Whether the embedder refuses what OpenAI's does, in a memory that {@link Memory#embeds}. */
  public static final ContractKey<Strictness> EMBEDDER =
      ContractKey.policy("embedder", Strictness.LENIENT);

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

  /** How fresh each type of read is. One that is not listed is linearizable. */
  public record Visibility(Map<OperationType, Consistency> reads, @Nullable Duration deadline) {
    public Consistency of(OperationType type) {
      return reads.getOrDefault(type.family(), Consistency.LINEARIZABLE);
    }

    /** Whether any read may be stale. */
    public boolean isWeak() {
      return !reads.isEmpty();
    }

    /** How long a write may take to show; zero if there is no deadline. */
    public Duration lag() {
      return Objects.requireNonNullElse(deadline, Duration.ZERO);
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

  public enum Ids {
    CALLER,
    STORE
  }

  public enum Strictness {
    LENIENT,
    STRICT
  }

  /** How exactly metadata comes back. */
  public record Fields(Numbers numbers, Set<String> addedKeys) {}

  public enum Numbers {
    EXACT,
    DOUBLE,
    FLOAT
  }

  public enum Upgrade {
    EMBEDDER,
    /** A new version of the layer takes over from the old one. */
    LAYER,
    /** The old and the new version run side by side. */
    ROLLING
  }

  /** Empty if the key is "none", or is not one of this memory's. */
  @SuppressWarnings("unchecked") // Each value was stored under a key of its type.
  public <T> Optional<T> find(ContractKey<T> key) {
    return Optional.ofNullable((T) ownKeys.get(key));
  }

  public <T> T get(ContractKey<T> key) {
    return find(key).orElseThrow();
  }

  /** The same promises but for one key; null stands for "none". */
  public <T> Contract with(ContractKey<T> key, @Nullable T value) {
    Map<ContractKey<?>, Object> changed = new HashMap<>(ownKeys);
    changed.compute(key, (same, old) -> value);
    return with(expiry, visibility, Map.copyOf(changed), input, additions);
  }

  public Contract with(Expiry other) {
    return with(other, visibility, ownKeys, input, additions);
  }

  public Contract with(Additions others) {
    return with(expiry, visibility, ownKeys, input, others);
  }

  /** The same with what no file holds of the other: its additions, and the ids that it has sent. */
  public Contract inCheckOf(Contract other) {
    return with(
        expiry,
        visibility,
        ownKeys,
        input.equals(other.input) ? other.input : input,
        other.additions);
  }

  /** Puts the ids that the layer is sent in the place of a scenario's. */
  public Rewrite sentIds() {
    return changingIds(IdRule::sent);
  }

  /** The reverse of {@link #sentIds}. */
  public Rewrite meantIds() {
    return changingIds(IdRule::meant);
  }

  private Rewrite changingIds(BiFunction<IdRule, String, String> change) {
    return IdField.rewriting(
        (field, id) -> {
          IdRule rule = input.ids().get(field);
          return rule == null
                  || (field == IdField.ITEM && (storeChoosesIds() || !memory.takesAnyId()))
              ? id
              : change.apply(rule, id);
        });
  }

  /** The same promises, with every read fresh. */
  public Contract linearizable() {
    return with(expiry, new Visibility(Map.of(), null), ownKeys, input, additions);
  }

  private Contract with(
      @Nullable Expiry life,
      Visibility reads,
      Map<ContractKey<?>, Object> keys,
      AcceptedInput accepted,
      Additions added) {
    return new Contract(
        memory,
        life,
        reads,
        concurrentCalls,
        conflicts,
        atomic,
        durability,
        recovery,
        fields,
        upgrades,
        keys,
        accepted,
        added);
  }

  /** Whether a new version of the layer must take over from an old one, at once or by degrees. */
  public boolean upgradesLayer() {
    return upgrades.contains(Upgrade.LAYER) || upgrades.contains(Upgrade.ROLLING);
  }

  public boolean storeChoosesIds() {
    return ownKeys.get(IDS) == Ids.STORE;
  }

  public boolean hasStrictEmbedder() {
    return ownKeys.containsKey(EMBEDDER);
  }

  /** Whether the layer forgets old items by a budget that the contract does not give. */
  public boolean forgets() {
    return memory.keeps(this).isPresent();
  }

  /** Whether a read may show a text that a language model has made of what was written. */
  public boolean rewords() {
    return memory.rewords(this);
  }

  /** Whether a write shows only as its token, in records that are the layer's to make. */
  public boolean extracts() {
    return rewords() && memory.identifiesItems();
  }

  /** The tokens by which these texts of an answer are traced to their writes. */
  public List<String> tokens(List<String> shown) {
    return rewords()
        ? shown.stream().flatMap(text -> Token.allIn(text).stream()).toList()
        : shown.stream().map(Token::of).toList();
  }

  /** How many items a read of everything shows at most. */
  public Optional<Integer> limit() {
    return memory.limit().flatMap(this::find);
  }

  /** The limit, unless it is so large that filling it would make scenarios slow. */
  public Optional<Integer> fillableLimit() {
    return limit().filter(limit -> limit <= LARGEST_FILLABLE);
  }

  /** What a caller reads and writes. */
  public Caller scope(Caller caller) {
    return memory.scope(this, caller);
  }

  /** Whether two operations concern the same data. */
  public boolean meet(Operation one, Operation other) {
    boolean spans =
        one.type().has(OperationType.Trait.SPANS_USER)
            || other.type().has(OperationType.Trait.SPANS_USER);
    return spans
        ? one.caller().user().equals(other.caller().user())
        : scope(one.caller()).equals(scope(other.caller()));
  }
}
