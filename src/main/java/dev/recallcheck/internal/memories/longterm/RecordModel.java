package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.memories.longterm.RecordOperation.DELETE;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.GET;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.LIST;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.SEARCH;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.UPDATE;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.memories.longterm.RecordKeys.RepeatedId;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.Use;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The reference model of long-term memory. It follows "Operations on records" in docs/contracts.md
 * line by line.
 *
 * <p>The state is the {@link Records}, and it starts empty. A list or a search has too many right
 * answers to name them all, so each operation takes the call with its answer, and gives the states
 * that may follow. It gives none if the answer is wrong. When a record expires and what a restart
 * may lose is the same for all memories, and is in {@link Lifetime}.
 */
public final class RecordModel {
  private static final int LONGEST_IDS = 100;

  private final Contract contract;
  private final Values values;
  private final int listCap;
  private final ToLongFunction<Call> recordsHad;

  /** The vector of each text so far; null if the embedder is unknown. */
  private final @Nullable Map<String, float[]> vectors;

  /**
   * What an operation tells the model about itself. It may store records only under the ids that it
   * names or answers.
   */
  public interface OnRecords extends OperationType {
    List<Records> effect(RecordModel model, Records held, Call call);

    /** How it bears on the records that it names or shows. A write that names none uses all. */
    Use use();
  }

  /**
   * Creates the model for one history.
   *
   * @param anyEmbedder whether searches were made with an embedder that we do not know
   * @param recordsHad how many records the caller of a call has had by its end, live or not
   */
  public RecordModel(Contract contract, boolean anyEmbedder, ToLongFunction<Call> recordsHad) {
    this.contract = contract;
    this.values = new Values(contract.fields());
    this.listCap = contract.find(RecordKeys.LIST_CAP).orElse(Integer.MAX_VALUE);
    this.recordsHad = recordsHad;
    this.vectors = anyEmbedder ? null : new HashMap<>();
  }

  /** The states that may follow a call whose answer has no {@link #objection}. */
  public List<Records> next(Records held, Call call) {
    boolean unseenRead = !call.ok() && !call.type().writes();
    return unseenRead ? List.of(held) : ((OnRecords) call.type()).effect(this, held, call);
  }

  /** A put that may keep the old record need not count as a write. */
  public Use use(OperationType type) {
    RepeatedId rule = contract.get(RecordKeys.REPEATED_ID);
    boolean keepsOld =
        rule == RepeatedId.IGNORE
            || rule == RepeatedId.REJECT
            || RecordKeys.ignoresRepeats(contract);
    return keepsOld && type.has(Trait.ADDS) ? Use.POSSIBLE_ACCESS : ((OnRecords) type).use();
  }

  List<Records> get(Records held, Call call) {
    StoredRecord stored = held.live().get(named(call));
    List<Hit> hits = call.answer().hits();
    return onlyIf(
        stored == null ? hits.isEmpty() : !hits.isEmpty() && shows(hits.get(0), stored), held);
  }

  List<Records> list(Records held, Call call) {
    List<StoredRecord> rest = leftOut(held, call);
    return onlyIf(rest != null && (rest.isEmpty() || isFull(call)), held);
  }

  boolean isFull(Call list) {
    return list.answer().hits().size() >= listCap;
  }

  List<Records> search(Records held, Call call) {
    List<StoredRecord> rest = leftOut(held, call);
    if (rest == null) {
      return List.of();
    }
    SearchRules rules = rules(call);
    if (isExact(call)) {
      return onlyIf(rest.stream().noneMatch(rules::demands), held);
    }
    return onlyIf(
        rules.missed(rest, each -> rules.rank(each.text()), rules::demands).isEmpty(), held);
  }

  SearchRules rules(Call search) {
    return new SearchRules(
        contract, search.operation().get(Argument.QUERY), search.answer().hits(), vectors);
  }

  boolean isExact(Call search) {
    return recordsHad.applyAsLong(search) <= contract.get(RecordKeys.EXACT_UP_TO);
  }

  /** The records that the caller can read and the answer lacks; null if it shows any other. */
  private @Nullable List<StoredRecord> leftOut(Records held, Call call) {
    Map<Place, StoredRecord> rest = new HashMap<>(held.live());
    rest.entrySet().removeIf(each -> !canRead(call, each.getKey().scope(), each.getValue()));
    for (Hit hit : call.answer().hits()) {
      Optional<Place> shown =
          rest.entrySet().stream()
              .filter(each -> hit.record().id().equals(each.getKey().id()))
              .filter(each -> shows(hit, each.getValue()))
              .map(Map.Entry::getKey)
              .findFirst();
      if (shown.isEmpty()) {
        return null;
      }
      rest.remove(shown.get());
    }
    return List.copyOf(rest.values());
  }

  boolean canRead(Call call, Caller owner, StoredRecord stored) {
    return owner.equals(scope(call)) || stored.readers().contains(call.operation().caller().user());
  }

  boolean shows(Hit hit, StoredRecord stored) {
    return stored.matches(hit.record(), values);
  }

  /** A put, a putAll or a share: each record in turn, under the id that the layer answered. */
  List<Records> put(Records held, Call call) {
    Operation put = call.operation();
    List<String> ids = call.answer() instanceof Answer.Ids answer ? answer.ids() : put.ids();
    List<Records> states = List.of(held);
    for (int i = 0; i < ids.size(); i++) {
      Place key = new Place(scope(call), ids.get(i));
      List<Records> next = new ArrayList<>();
      for (Records state : states) {
        MemoryRecord given = put.records().get(i);
        List<Records> stored =
            stored(state.live().get(key), given, put.readers()).stream()
                .map(each -> state.with(key, each))
                .toList();
        next.addAll(
            RecordKeys.ignoresRepeats(contract)
                ? RepeatedTexts.put(contract, state, call, given, key, stored)
                : stored);
      }
      states = next;
    }
    return states;
  }

  private List<StoredRecord> stored(
      @Nullable StoredRecord old, MemoryRecord given, List<String> readers) {
    String text = given.text();
    if (old == null) {
      return List.of(new StoredRecord(text, values.stored(given.metadata()), readers));
    }
    RepeatedId rule = contract.get(RecordKeys.REPEATED_ID);
    if (contract.storeChoosesIds() || rule == RepeatedId.REJECT) {
      return List.of();
    }
    if (rule == RepeatedId.IGNORE) {
      return List.of(old);
    }
    Map<String, @Nullable Object> metadata =
        values.merged(rule == RepeatedId.MERGE ? old.metadata() : Map.of(), given.metadata());
    // No contract says whether a plain put ends a record's sharing, so both are allowed.
    return Stream.of(readers, readers.isEmpty() ? old.readers() : readers)
        .distinct()
        .map(kept -> new StoredRecord(text, metadata, kept))
        .toList();
  }

  List<Records> delete(Records held, Call call) {
    return List.of(held.with(named(call), null));
  }

  List<Records> deleteAll(Records held, Call call) {
    Map<Place, StoredRecord> rest = new HashMap<>(held.live());
    rest.keySet().removeIf(key -> key.scope().equals(scope(call)));
    return List.of(new Records(rest));
  }

  List<Records> update(Records held, Call call) {
    StoredRecord old = held.live().get(named(call));
    if (old == null) {
      return List.of(held);
    }
    String text = call.operation().find(Argument.TEXT).orElse(old.text());
    return updated(old.metadata(), call.operation().find(Argument.METADATA).orElse(null)).stream()
        .map(metadata -> held.with(named(call), new StoredRecord(text, metadata, old.readers())))
        .toList();
  }

  private List<Map<String, @Nullable Object>> updated(
      Map<String, @Nullable Object> old, @Nullable Map<String, @Nullable Object> given) {
    if (given == null) {
      return List.of(old);
    }
    return switch (contract.get(RecordKeys.METADATA_UPDATE)) {
      case REPLACE -> List.of(values.stored(given));
      case MERGE -> List.of(values.merged(old, given));
      case EITHER -> List.of(values.stored(given), values.merged(old, given));
    };
  }

  /** What was due in place of an answer that is wrong whatever the state; null for any other. */
  public @Nullable String objection(Call call) {
    List<String> named = call.operation().ids();
    List<Hit> hits = call.answer().hits();
    if (call.type() == GET && !hits.isEmpty() && !named.contains(hits.get(0).record().id())) {
      return "the record has another id than the one asked for";
    }
    if (call.type() == LIST && hits.size() > listCap) {
      return "at most " + Show.count(listCap, "record");
    }
    if (call.type() == SEARCH && call.ok()) {
      return rules(call).objection();
    }
    if (call.type().has(Trait.ADDS) && call.answer() instanceof Answer.Ids answer) {
      if (answer.ids().size() != named.size()) {
        return Show.count(named.size(), "id");
      }
      if (!contract.storeChoosesIds()
          && !RecordKeys.ignoresRepeats(contract)
          && !answer.ids().equals(named)) {
        return Show.cut(
            named.stream().map(Show::name).collect(Collectors.joining(", ")), LONGEST_IDS);
      }
    }
    return null;
  }

  /** Whether a layer may reject plain input for an id in it that is live, or that is not. */
  public boolean mayReject(OperationType type, boolean live) {
    if (live) {
      return type.has(Trait.ADDS) && contract.get(RecordKeys.REPEATED_ID) == RepeatedId.REJECT;
    }
    // An id that the store did not choose may be malformed to it, however plain it looks.
    return type == UPDATE
        || type == DELETE
        || (type.takes(Argument.ID) && contract.storeChoosesIds());
  }

  private Caller scope(Call call) {
    return contract.scope(call.operation().caller());
  }

  private Place named(Call call) {
    return new Place(scope(call), call.operation().get(Argument.ID));
  }

  private static List<Records> onlyIf(boolean right, Records held) {
    return right ? List.of(held) : List.of();
  }
}
