package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.memories.longterm.RecordOperation.GET;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.LIST;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.PUT;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.search;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.ContractKey;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Token;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Long-term memory, as the core sees it. */
public final class LongTerm implements Memory {
  private static final List<OperationType> OPERATIONS = List.of(RecordOperation.values());
  private static final int MOST_GETS = 4;

  /** Shares no word with any generated text, so that about half of all records score below zero. */
  private static final String FAR_QUERY = "anything";

  private final List<Object> parts =
      List.of(
          new RecordChecks(),
          new LongTermWorkload(),
          RecordPromises.SOURCE,
          new RecordAlternatives());

  @Override
  public String name() {
    return "long-term";
  }

  @Override
  public Class<? extends Adapter> adapter() {
    return LongTermMemory.class;
  }

  @Override
  public List<OperationType> operations() {
    return OPERATIONS;
  }

  @Override
  public List<ContractKey<?>> keys() {
    return RecordKeys.ALL;
  }

  @Override
  public void requireCompatibleKeys(Node contract) {
    RecordKeys.requireCompatible(contract);
  }

  @Override
  public boolean rewords(Contract contract) {
    return contract.ownKeys().containsKey(RecordKeys.TEXT);
  }

  @Override
  public boolean mayShowNothing(Contract contract, OperationType read) {
    return read == RecordOperation.SEARCH
        ? RecordKeys.ranksAnyhow(contract) || rewords(contract)
        : read == GET && rewords(contract);
  }

  @Override
  public Optional<ContractKey<Integer>> limit() {
    return Optional.of(RecordKeys.LIST_CAP);
  }

  @Override
  public Set<Feature> usualFeatures() {
    return EnumSet.of(Feature.STRING_METADATA, Feature.INTEGER_METADATA, Feature.BOOLEAN_METADATA);
  }

  @Override
  public boolean identifiesItems() {
    return true;
  }

  @Override
  public boolean embeds() {
    return true;
  }

  @Override
  public boolean atomicByDefault() {
    return false;
  }

  @Override
  public Caller scope(Contract contract, Caller caller) {
    Set<RecordKeys.Span> shared = contract.get(RecordKeys.SHARED_ACROSS);
    return new Caller(
        caller.user(),
        shared.contains(RecordKeys.Span.SESSIONS) ? null : caller.session(),
        shared.contains(RecordKeys.Span.AGENTS) ? null : caller.agent());
  }

  @Override
  public Operation write(
      Caller caller, String id, String text, Map<String, @Nullable Object> metadata) {
    return PUT.by(caller).with(Argument.RECORD, new MemoryRecord(id, text, metadata));
  }

  @Override
  public Operation read(Caller caller, String text, int among) {
    return search(caller, new Query(text, among));
  }

  @Override
  public List<Operation> closingReads(Caller caller, List<Operation> operations) {
    List<Operation> reads = new ArrayList<>(List.of(LIST.by(caller)));
    operations.stream()
        .flatMap(operation -> operation.ids().stream())
        .distinct()
        .limit(MOST_GETS)
        .forEach(id -> reads.add(GET.by(caller).with(Argument.ID, id)));
    List<String> texts = operations.stream().flatMap(each -> each.texts().stream()).toList();
    reads.add(read(caller, FAR_QUERY, Math.max(10, texts.size() + 1)));
    String newest = texts.isEmpty() ? "" : Token.of(texts.get(texts.size() - 1));
    if (Show.isPlainName(newest)) {
      reads.add(read(caller, newest, 2));
    }
    return reads;
  }

  @Override
  public List<Object> parts() {
    return parts;
  }
}
