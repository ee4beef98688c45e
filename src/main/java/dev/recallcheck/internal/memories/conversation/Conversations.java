package dev.recallcheck.internal.memories.conversation;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.APPEND;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.HISTORY;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.ContractKey;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Conversation memory, as the core sees it. */
public final class Conversations implements Memory {

  private static final List<OperationType> OPERATIONS = List.of(ConversationOperation.values());

  private final List<Object> parts =
      List.of(
          new ConversationChecks(),
          new ConversationWorkload(),
          new ConversationPromises(),
          new ConversationAlternatives());

  @Override
  public String name() {
    return "conversation";
  }

  @Override
  public Class<? extends Adapter> adapter() {
    return ConversationMemory.class;
  }

  @Override
  public List<OperationType> operations() {
    return OPERATIONS;
  }

  @Override
  public List<ContractKey<?>> keys() {
    return ConversationKeys.ALL;
  }

  @Override
  public void requireCompatibleKeys(Node contract) {
    ConversationKeys.requireCompatible(contract);
  }

  @Override
  public Optional<Integer> keeps(Contract contract) {
    return contract.find(ConversationKeys.KEEPS);
  }

  @Override
  public boolean rewords(Contract contract) {
    return contract.ownKeys().containsKey(ConversationKeys.OLDER);
  }

  @Override
  public Optional<ContractKey<Integer>> limit() {
    return Optional.of(ConversationKeys.WINDOW);
  }

  @Override
  public Set<Feature> usualFeatures() {
    return EnumSet.of(
        Feature.ROLES,
        Feature.STRING_METADATA,
        Feature.INTEGER_METADATA,
        Feature.BOOLEAN_METADATA,
        Feature.FRACTION_METADATA,
        Feature.LIST_METADATA,
        Feature.NESTED_METADATA);
  }

  @Override
  public boolean identifiesItems() {
    return false;
  }

  @Override
  public boolean embeds() {
    return false;
  }

  @Override
  public boolean atomicByDefault() {
    return true;
  }

  @Override
  public Caller scope(Contract contract, Caller caller) {
    return caller;
  }

  @Override
  public Operation write(
      Caller caller, String id, String text, Map<String, @Nullable Object> metadata) {
    return APPEND.by(caller).withMessages(List.of(new Message("user", text, metadata)));
  }

  @Override
  public Operation read(Caller caller, String text, int among) {
    return HISTORY.by(caller);
  }

  @Override
  public List<Operation> closingReads(Caller caller, List<Operation> operations) {
    Operation sessions = ConversationOperation.LIST_SESSIONS.by(caller);
    return caller.session() == null
        ? List.of(sessions)
        : List.of(HISTORY.by(caller), ConversationOperation.last(caller, 2), sessions);
  }

  @Override
  public List<Object> parts() {
    return parts;
  }
}
