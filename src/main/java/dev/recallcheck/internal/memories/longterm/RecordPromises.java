package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.memories.longterm.RecordOperation.LIST;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.UPDATE;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.evidence.Draft;
import dev.recallcheck.internal.evidence.MetadataPromises;
import dev.recallcheck.internal.evidence.Promise;
import dev.recallcheck.internal.evidence.Promises;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.generate.AwkwardValues;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The promises that only long-term memory makes. */
public final class RecordPromises {
  private final Terms terms;
  private final Contract contract;
  private final List<Feature> types;
  private final List<Promise> all = new ArrayList<>();

  private RecordPromises(Terms terms) {
    this.terms = terms;
    this.contract = terms.contract();
    this.types = MetadataPromises.types(terms);
  }

  static final class Source implements Promises.Source {
    @Override
    public List<Promise> of(Terms terms) {
      RecordPromises promises = new RecordPromises(terms);
      promises.addSpan(Feature.SESSIONS, RecordKeys.Span.SESSIONS);
      promises.addSpan(Feature.AGENTS, RecordKeys.Span.AGENTS);
      promises.addRepeatedId();
      promises.addMetadataUpdate();
      promises.addListCap();
      promises.all.addAll(SearchPromises.of(terms));
      return promises.all;
    }
  }

  /** Whether records are shared across it or not, the witness rules out the opposite. */
  private void addSpan(Feature feature, RecordKeys.Span span) {
    if (!terms.profile().has(feature)) {
      return;
    }
    Set<RecordKeys.Span> others = new HashSet<>(contract.get(RecordKeys.SHARED_ACROSS));
    if (!others.remove(span)) {
      others.add(span);
    }
    Contract opposite = contract.with(RecordKeys.SHARED_ACROSS, others);
    Function<Caller, @Nullable String> name =
        span == RecordKeys.Span.SESSIONS ? Caller::session : Caller::agent;
    all.add(
        new Promise(
            Words.of(feature),
            run ->
                run.calls().stream().map(c -> c.operation().caller()).map(name).distinct().count()
                        > 1
                    && run.rulesOut(opposite),
            draft -> {
              Caller alice = draft.alice();
              Promises.aimApart(
                  draft,
                  span == RecordKeys.Span.SESSIONS
                      ? new Caller(alice.user(), "s2", alice.agent())
                      : new Caller(alice.user(), alice.session(), "a2"));
            }));
  }

  private void addRepeatedId() {
    if (contract.storeChoosesIds()) {
      return;
    }
    List<Contract> others =
        switch (contract.get(RecordKeys.REPEATED_ID)) {
          case REPLACE -> repeatedId(RecordKeys.RepeatedId.IGNORE, RecordKeys.RepeatedId.MERGE);
          case MERGE -> repeatedId(RecordKeys.RepeatedId.IGNORE, RecordKeys.RepeatedId.REPLACE);
          case IGNORE, REJECT -> repeatedId(RecordKeys.RepeatedId.REPLACE);
        };
    all.add(
        new Promise(
            "repeatedId",
            run -> others.stream().allMatch(run::rulesOut),
            draft -> {
              draft.call(draft.write(draft.alice(), "r1", draft.token(), metadata(draft, 0)));
              Operation before = draft.read(draft.alice());
              // Only the refusal of plain input says that the id is taken.
              draft.call(draft.write(draft.alice(), "r1", draft.token(), Map.of())).call(before);
            }));
  }

  /** Without metadata, replacing and merging are the same, so only the first can be told apart. */
  private List<Contract> repeatedId(RecordKeys.RepeatedId... rules) {
    return Stream.of(rules)
        .limit(types.isEmpty() ? 1 : rules.length)
        .map(rule -> contract.with(RecordKeys.REPEATED_ID, rule))
        .toList();
  }

  private Map<String, @Nullable Object> metadata(Draft draft, int key) {
    return types.isEmpty()
        ? Map.of()
        : Map.of(MetadataPromises.key(contract, key), AwkwardValues.of(draft.inTurn(types)).get(0));
  }

  private void addMetadataUpdate() {
    RecordKeys.MetadataUpdate rule = contract.get(RecordKeys.METADATA_UPDATE);
    if (rule == RecordKeys.MetadataUpdate.EITHER
        || types.isEmpty()
        || !terms.profile().offers(UPDATE)) {
      return;
    }
    Contract opposite =
        contract.with(
            RecordKeys.METADATA_UPDATE,
            rule == RecordKeys.MetadataUpdate.MERGE
                ? RecordKeys.MetadataUpdate.REPLACE
                : RecordKeys.MetadataUpdate.MERGE);
    all.add(
        new Promise(
            "metadataUpdate",
            run ->
                run.calls().stream().anyMatch(call -> call.type() == UPDATE)
                    && run.rulesOut(opposite),
            draft ->
                draft
                    .call(draft.write(draft.alice(), "r1", draft.token(), metadata(draft, 0)))
                    .call(
                        UPDATE
                            .by(draft.alice())
                            .with(Argument.ID, "r1")
                            .with(Argument.METADATA, metadata(draft, 1)))));
  }

  private void addListCap() {
    Integer cap = contract.find(RecordKeys.LIST_CAP).orElse(null);
    if (cap != null && terms.profile().offers(LIST)) {
      all.add(Promise.ofLimit(contract, cap));
    }
  }
}
