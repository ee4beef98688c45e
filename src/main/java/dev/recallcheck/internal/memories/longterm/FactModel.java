package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.memories.longterm.RecordOperation.DELETE;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.DELETE_ALL;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.LIST;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.SEARCH;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.UPDATE;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.scenario.History;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The reference model under {@code text: extracted}. It follows "Extracted facts" in
 * docs/policies.md.
 *
 * <p>Which records there are is up to the layer. So the state has two sorts of mark, each of them
 * set or not: that a token is in some record of its owner, and that a record has been deleted. No
 * mark bears on another.
 */
public final class FactModel {
  private static final String DELETED = "deleted ";

  private final Contract contract;
  private final RecordModel records;
  private final FactIndex index;

  public FactModel(Contract contract, History history) {
    this.contract = contract;
    this.index = new FactIndex(contract, history.calls());
    this.records =
        new RecordModel(contract, history.recorded(), call -> index.tokens(scope(call)).size());
  }

  FactIndex index() {
    return index;
  }

  /** All the marks that the calls of a history can set in one scope. */
  public List<Place> marks(Caller scope) {
    return Stream.concat(
            index.tokens(scope).stream(), index.deletedIds(scope).stream().map(id -> DELETED + id))
        .map(name -> new Place(scope, name))
        .toList();
  }

  /** Empty if it is the mark of a token. */
  static Optional<String> deletedId(Place mark) {
    return Optional.ofNullable(mark.id())
        .filter(name -> name.startsWith(DELETED))
        .map(name -> name.substring(DELETED.length()));
  }

  /** Whether a mark may be set after a call, given whether it was. None if the answer is wrong. */
  public List<Boolean> next(Call call, Place mark, boolean set) {
    Optional<String> id = deletedId(mark);
    if (!call.type().writes()) {
      boolean right =
          !call.ok()
              || (id.isPresent()
                  ? !set || !showsRecord(call, mark, id.get())
                  : readsRight(call, mark, set));
      return right ? List.of(set) : List.of();
    }
    if (!scope(call).equals(mark.scope())) {
      return List.of(set);
    }
    if (id.isPresent()) {
      // Any put may make a record under an id that is free.
      boolean deletes = call.type() == DELETE && call.operation().ids().contains(id.get());
      return List.of(deletes || (set && !call.type().has(Trait.ADDS)));
    }
    return written(call, String.valueOf(mark.id()), set);
  }

  private List<Boolean> written(Call write, String token, boolean live) {
    if (write.type() == DELETE_ALL) {
      return List.of(false);
    }
    if (index.written(write).contains(token) && isSureToStore(write)) {
      return List.of(true);
    }
    boolean mayBeLive = live || index.written(write).contains(token);
    boolean mayBeGone = !live || (index.removesText(write) && !index.spared(write).contains(token));
    return Stream.of(false, true).filter(next -> next ? mayBeLive : mayBeGone).toList();
  }

  /** The record that an update names may have been merged into another. */
  private boolean isSureToStore(Call write) {
    boolean keepsOld = contract.get(RecordKeys.REPEATED_ID) == RecordKeys.RepeatedId.IGNORE;
    return write.type() != UPDATE && !(keepsOld && index.removesText(write));
  }

  private boolean readsRight(Call read, Place token, boolean live) {
    if (index.shown(read).contains(token.id())) {
      // Where two owners wrote it, nothing says whose this is.
      return live || !index.sources(read, String.valueOf(token.id())).equals(Set.of(token.scope()));
    }
    return !live || !showsAll(read) || !scope(read).equals(token.scope());
  }

  private boolean showsRecord(Call read, Place mark, String id) {
    return scope(read).equals(mark.scope())
        && !index.isReader(read)
        && read.answer().hits().stream().anyMatch(hit -> hit.record().id().equals(id));
  }

  /** Whether the read had room for more, and no reason to leave a record out. */
  private boolean showsAll(Call read) {
    if (read.type() != SEARCH) {
      return read.type() == LIST && !records.isFull(read);
    }
    Query query = read.operation().get(Argument.QUERY);
    return read.answer().hits().size() < query.k()
        && query.filter().isEmpty()
        && query.minScore() == null
        && contract.find(RecordKeys.THRESHOLD).isEmpty()
        && !RecordKeys.ranksAnyhow(contract)
        && records.isExact(read);
  }

  /** What was due in place of an answer that is wrong whatever the state; null for any other. */
  public @Nullable String objection(Call call) {
    if (call.type().writes() || !call.ok()) {
      return null;
    }
    if (index.shown(call).stream().anyMatch(token -> index.sources(call, token).isEmpty())) {
      return "only what the reader owns or was shared";
    }
    return repeated(call).isPresent() ? "each record once" : records.objection(call);
  }

  /**
   * The text of a record that shows twice, or that two records have although repeats are ignored.
   */
  Optional<String> repeated(Call read) {
    Set<String> ids = new HashSet<>();
    Set<String> texts = new HashSet<>();
    boolean unique = RecordKeys.ignoresRepeats(contract) && index.isUndisturbed(read);
    return read.answer().hits().stream()
        .map(Hit::record)
        .filter(
            record ->
                !index.isReader(read)
                    && (!ids.add(record.id()) || (unique && !texts.add(record.text()))))
        .map(MemoryRecord::text)
        .findFirst();
  }

  private Caller scope(Call call) {
    return contract.scope(call.operation().caller());
  }
}
