package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.memories.longterm.RecordKeys.METADATA_UPDATE;
import static dev.recallcheck.internal.memories.longterm.RecordKeys.REPEATED_ID;
import static dev.recallcheck.internal.memories.longterm.RecordKeys.SHARED_ACROSS;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.LIST;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.UPDATE;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.evidence.MetadataPromises;
import dev.recallcheck.internal.evidence.Promise;
import dev.recallcheck.internal.evidence.Promises;
import dev.recallcheck.internal.evidence.ScenarioDraft;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.generate.AwkwardValues;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.memories.longterm.RecordKeys.MetadataUpdate;
import dev.recallcheck.internal.memories.longterm.RecordKeys.RepeatedId;
import dev.recallcheck.internal.memories.longterm.RecordKeys.Span;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The promises that only long-term memory makes.
 *
 * @param types the types of metadata that the layer declares
 */
record RecordPromises(Contract contract, List<Feature> types) {
  static final Promises.Source SOURCE = RecordPromises::of;

  private static List<Promise> of(ScenarioTerms terms) {
    Contract contract = terms.contract();
    Profile profile = terms.profile();
    RecordPromises promises = new RecordPromises(contract, AwkwardValues.types(profile));
    List<Promise> all = new ArrayList<>();
    if (profile.has(Feature.SESSIONS)) {
      all.add(promises.across(Span.SESSIONS, Caller::session));
    }
    if (profile.has(Feature.AGENTS)) {
      all.add(promises.across(Span.AGENTS, Caller::agent));
    }
    if (contract.extracts()) {
      all.add(
          Promise.ofPolicy(
                  contract,
                  RecordKeys.TEXT,
                  draft -> draft.store(draft.alice(), draft.token() + " tea", Map.of()))
              .optional());
    } else if (RecordKeys.ignoresRepeats(contract)) {
      all.add(Promise.ofPolicy(contract, RecordKeys.REPEATED_TEXT, repeat(contract)));
    }
    if (!contract.storeChoosesIds() && !contract.extracts()) {
      all.add(promises.repeatedId());
    }
    boolean settled =
        contract.get(METADATA_UPDATE) != MetadataUpdate.EITHER && !contract.extracts();
    if (settled && !promises.types.isEmpty() && profile.offers(UPDATE)) {
      all.add(promises.metadataUpdate());
    }
    if (contract.limit().isPresent() && profile.offers(LIST)) {
      all.add(Promise.ofLimit(contract));
    }
    all.addAll(new SearchPromises(contract, profile).list());
    return all;
  }

  private static Consumer<ScenarioDraft> repeat(Contract contract) {
    return draft -> {
      String text = draft.token();
      draft
          .store(draft.alice(), text, Map.of())
          .call(contract.memory().write(draft.alice(), "r2", text, Map.of()));
    };
  }

  /** Whether records are shared across it or not, the witness rules out the opposite. */
  private Promise across(Span span, Function<Caller, @Nullable String> id) {
    Contract opposite =
        contract.with(SHARED_ACROSS, Promises.toggled(contract.get(SHARED_ACROSS), span));
    Function<Call, @Nullable String> named = call -> id.apply(call.operation().caller());
    return new Promise(
        Words.of(span),
        run -> run.calls().stream().map(named).distinct().count() > 1 && run.rulesOut(opposite),
        draft -> draft.writeAndReadAs(elsewhere(draft.alice(), span)));
  }

  private static Caller elsewhere(Caller caller, Span span) {
    return span == Span.SESSIONS
        ? new Caller(caller.user(), "s2", caller.agent())
        : new Caller(caller.user(), caller.session(), "a2");
  }

  private Promise repeatedId() {
    List<RepeatedId> rules =
        switch (contract.get(REPEATED_ID)) {
          case REPLACE -> List.of(RepeatedId.IGNORE, RepeatedId.MERGE);
          case MERGE -> List.of(RepeatedId.IGNORE, RepeatedId.REPLACE);
          case IGNORE, REJECT -> List.of(RepeatedId.REPLACE);
        };
    // Without metadata, replacing and merging are the same, so only the first can be told apart.
    List<RepeatedId> others = types.isEmpty() ? rules.subList(0, 1) : rules;
    return new Promise(
        REPEATED_ID.name(),
        run -> others.stream().allMatch(rule -> run.rulesOut(contract.with(REPEATED_ID, rule))),
        draft -> {
          draft.store(draft.alice(), draft.token(), metadata(draft, 0));
          Operation before = draft.read(draft.alice());
          // Only the refusal of plain input says that the id is taken.
          draft.store(draft.alice(), draft.token(), Map.of()).call(before);
        });
  }

  private Promise metadataUpdate() {
    boolean merges = contract.get(METADATA_UPDATE) == MetadataUpdate.MERGE;
    Contract opposite =
        contract.with(METADATA_UPDATE, merges ? MetadataUpdate.REPLACE : MetadataUpdate.MERGE);
    return new Promise(
        METADATA_UPDATE.name(),
        run ->
            run.calls().stream().anyMatch(call -> call.type() == UPDATE) && run.rulesOut(opposite),
        draft -> {
          draft.store(draft.alice(), draft.token(), metadata(draft, 0));
          Operation update = UPDATE.by(draft.alice()).with(Argument.ID, "r1");
          draft.call(update.with(Argument.METADATA, metadata(draft, 1)));
        });
  }

  private Map<String, @Nullable Object> metadata(ScenarioDraft draft, int key) {
    return types.isEmpty()
        ? Map.of()
        : Map.of(MetadataPromises.key(contract, key), AwkwardValues.of(draft.inTurn(types)).get(0));
  }
}
