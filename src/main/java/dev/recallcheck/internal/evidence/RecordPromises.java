package dev.recallcheck.internal.evidence;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.generate.AwkwardValues;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The promises that only long-term memory makes. */
final class RecordPromises {
  private final Terms terms;
  private final Contract contract;
  private final List<Feature> types;
  private final List<Promise> all = new ArrayList<>();

  private RecordPromises(Terms terms) {
    this.terms = terms;
    this.contract = terms.contract();
    this.types = MetadataPromises.types(terms);
  }

  static List<Promise> of(Terms terms) {
    RecordPromises promises = new RecordPromises(terms);
    promises.addSpan(Feature.SESSIONS, Contract.Span.SESSIONS);
    promises.addSpan(Feature.AGENTS, Contract.Span.AGENTS);
    promises.addRepeatedId();
    promises.addMetadataUpdate();
    promises.addListCap();
    promises.all.addAll(SearchPromises.of(terms));
    return promises.all;
  }

  /** Whether records are shared across it or not, the witness rules out the opposite. */
  private void addSpan(Feature feature, Contract.Span span) {
    if (!terms.profile().has(feature)) {
      return;
    }
    Set<Contract.Span> others = new HashSet<>(contract.records().sharedAcross());
    if (!others.remove(span)) {
      others.add(span);
    }
    Contract opposite = Contracts.with(contract, "sharedAcross: [" + Words.list(others) + "]");
    Function<Caller, @Nullable String> name =
        span == Contract.Span.SESSIONS ? Caller::session : Caller::agent;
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
                  span == Contract.Span.SESSIONS
                      ? new Caller(alice.user(), "s2", alice.agent())
                      : new Caller(alice.user(), alice.session(), "a2"));
            }));
  }

  private void addRepeatedId() {
    if (contract.records().ids() == Contract.Ids.STORE) {
      return;
    }
    List<Contract> others = new ArrayList<>();
    switch (contract.records().repeatedId()) {
      case REPLACE -> others.addAll(repeatedId("ignore", "merge"));
      case MERGE -> others.addAll(repeatedId("ignore", "replace"));
      case IGNORE, REJECT -> others.addAll(repeatedId("replace"));
    }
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
  private List<Contract> repeatedId(String... rules) {
    return Stream.of(rules)
        .limit(types.isEmpty() ? 1 : rules.length)
        .map(rule -> Contracts.with(contract, "repeatedId: " + rule))
        .toList();
  }

  private Map<String, @Nullable Object> metadata(Draft draft, int key) {
    return types.isEmpty()
        ? Map.of()
        : Map.of(MetadataPromises.key(contract, key), AwkwardValues.of(draft.inTurn(types)).get(0));
  }

  private void addMetadataUpdate() {
    Contract.MetadataUpdate rule = contract.records().metadataUpdate();
    if (rule == Contract.MetadataUpdate.EITHER
        || types.isEmpty()
        || !terms.profile().offers(OperationType.UPDATE)) {
      return;
    }
    Contract opposite =
        Contracts.with(
            contract,
            "metadataUpdate: " + (rule == Contract.MetadataUpdate.MERGE ? "replace" : "merge"));
    all.add(
        new Promise(
            "metadataUpdate",
            run ->
                run.calls().stream().anyMatch(call -> call.type() == OperationType.UPDATE)
                    && run.rulesOut(opposite),
            draft ->
                draft
                    .call(draft.write(draft.alice(), "r1", draft.token(), metadata(draft, 0)))
                    .call(new Operation.Update(draft.alice(), "r1", null, metadata(draft, 1)))));
  }

  private void addListCap() {
    Integer cap = contract.retrieval().listCap();
    if (cap != null && terms.profile().offers(OperationType.LIST)) {
      all.add(Promise.ofLimit("listCap", cap, Contracts.with(contract, "listCap: none")));
    }
  }
}
