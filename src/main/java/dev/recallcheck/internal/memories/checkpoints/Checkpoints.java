package dev.recallcheck.internal.memories.checkpoints;

import static dev.recallcheck.internal.memories.checkpoints.CheckpointOperation.GET;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointOperation.LATEST;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointOperation.LIST;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointOperation.LIST_THREAD;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointOperation.PUT;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.CheckpointMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.ContractKey;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The checkpoints of a graph, as the core sees them. */
public final class Checkpoints implements Memory {
  private static final List<OperationType> OPERATIONS = List.of(CheckpointOperation.values());
  private static final int MOST_GETS = 4;

  private final List<Object> parts =
      List.of(
          new CheckpointChecks(),
          new CheckpointWorkload(),
          new CheckpointPromises(),
          new CheckpointAlternatives());

  @Override
  public String name() {
    return "checkpoints";
  }

  @Override
  public Class<? extends Adapter> adapter() {
    return CheckpointMemory.class;
  }

  @Override
  public List<OperationType> operations() {
    return OPERATIONS;
  }

  @Override
  public List<ContractKey<?>> keys() {
    return CheckpointKeys.ALL;
  }

  @Override
  public void requireCompatibleKeys(Node contract) {}

  @Override
  public Optional<ContractKey<Integer>> limit() {
    return Optional.empty();
  }

  @Override
  public boolean rewords(Contract contract) {
    return false;
  }

  @Override
  public Set<Feature> usualFeatures() {
    return EnumSet.of(
        Feature.STRING_METADATA,
        Feature.INTEGER_METADATA,
        Feature.BOOLEAN_METADATA,
        Feature.FILTERS);
  }

  @Override
  public boolean identifiesItems() {
    return true;
  }

  /** A graph makes the ids itself, and their order matters. */
  @Override
  public boolean takesAnyId() {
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
  public Caller caller(Set<Feature> features, String user, String session, String agent) {
    return new Caller(user, session, null);
  }

  @Override
  public Caller scope(Contract contract, Caller caller) {
    return caller;
  }

  @Override
  public Operation write(
      Caller caller, String id, String text, Map<String, @Nullable Object> metadata) {
    return PUT.by(caller).with(Argument.RECORD, new MemoryRecord(id, text, metadata));
  }

  @Override
  public Operation read(Caller caller, String text, int among) {
    return LIST.by(caller);
  }

  @Override
  public List<Operation> closingReads(Caller caller, List<Operation> operations) {
    List<Operation> reads = new ArrayList<>();
    if (caller.session() != null) {
      reads.addAll(List.of(LIST.by(caller), LATEST.by(caller)));
      operations.stream()
          .flatMap(operation -> operation.ids().stream())
          .distinct()
          .limit(MOST_GETS)
          .forEach(id -> reads.add(GET.by(caller).with(Argument.ID, id)));
    }
    reads.add(LIST_THREAD.by(caller));
    return reads;
  }

  @Override
  public List<Object> parts() {
    return parts;
  }
}
