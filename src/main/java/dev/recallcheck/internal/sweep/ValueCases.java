package dev.recallcheck.internal.sweep;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.generate.AwkwardValues;
import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.Payload;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Subject;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists the cases of each class of value, on each way into the store and out of it. */
final class ValueCases {
  private static final String KEY = "k1";

  private ValueCases() {}

  static List<SmallCase> of(ScenarioTerms terms) {
    Profile profile = terms.profile();

    List<Object> values =
        AwkwardValues.types(profile).stream()
            .flatMap(type -> AwkwardValues.of(type).stream())
            .toList();
    List<List<Payload>> classes =
        List.of(
            values.stream().map(value -> Payload.with(KEY, value)).toList(),
            AwkwardValues.TEXTS.stream().map(text -> new Payload(text, null)).toList());
    List<Payload> payloads = new ArrayList<>(Plan.inTurns(classes));
    if (profile.has(Feature.NESTED_METADATA)) {
      payloads.add(Payload.with(KEY, null));
    }

    List<SmallCase> cases = new ArrayList<>();
    for (Fault renewal : List.of(Fault.REOPEN, Fault.UPGRADE_LAYER)) {
      if (renewal == Fault.REOPEN || terms.faults().contains(renewal)) {
        payloads.forEach(
            payload -> cases.add(SmallCase.of(draft -> carry(payload, renewal, draft))));
      }
    }
    return cases;
  }

  /** The keys that a layer may take for its own, and its own words as values. */
  static List<SmallCase> keys(ScenarioTerms terms) {
    List<SmallCase> cases = new ArrayList<>();
    List<Feature> types = AwkwardValues.types(terms.profile());
    for (String key : types.isEmpty() ? List.<String>of() : AwkwardValues.keys(terms.profile())) {
      cases.add(SmallCase.of(draft -> underKey(key, types, draft)));
    }
    for (String word : terms.profile().ownWords()) {
      Map<String, @Nullable Object> metadata =
          types.contains(Feature.STRING_METADATA) ? Map.of(KEY, word) : Map.of();
      cases.add(
          SmallCase.of(
              draft -> draft.call(draft.write(draft.alice(), new Payload(word, metadata)))));
    }
    return cases;
  }

  private static void carry(Payload payload, Fault renewal, CaseDraft draft) {
    Subject alice = draft.alice();
    throughEachWrite(payload, draft);
    // A write that leaves the value alone may still read it, and write it again.
    for (Form form : Form.writes(draft.terms)) {
      if (form.type().has(Trait.EDITS)) {
        draft
            .call(draft.write(alice, payload))
            .call(form.on(alice, draft))
            .call(draft.overview(alice));
      }
    }
    draft.call(draft.write(alice, payload));
    draft.call(Form.writes(draft.terms).get(0).on(alice, draft));
    if (draft.terms.faults().contains(renewal)) {
      draft.add(new Step.Disrupt(renewal, null));
    }
  }

  private static void throughEachWrite(Payload payload, CaseDraft draft) {
    Subject alice = draft.alice();
    draft.call(draft.write(alice, payload)).call(draft.overview(alice));
    for (Form form : Form.writes(draft.terms)) {
      Operation write = form.on(alice, draft, payload);
      boolean carries =
          payload.metadata() == null
              ? !write.texts().isEmpty()
              : !Inventory.of(List.of(write)).maps().isEmpty();
      boolean adds = form.type().has(Trait.ADDS);
      if (carries && !form.isStaple() && !(adds && form.index() > 0)) {
        draft.call(write);
        if (!adds) {
          draft.call(draft.overview(alice));
        }
      }
    }
  }

  /** The value names another user, whom a layer may then take for the owner. */
  private static void underKey(String key, List<Feature> types, CaseDraft draft) {
    Subject bob = draft.bob().with(Subject.Field.ITEM, draft.name("b"));
    Object value =
        types.contains(Feature.STRING_METADATA)
            ? bob.caller().user()
            : AwkwardValues.of(types.get(0)).get(0);
    draft.call(draft.write(bob));
    if (types.contains(Feature.INTEGER_METADATA)) {
      draft.call(draft.write(draft.sibling(), Payload.with(key, 1L)));
    }
    draft.call(draft.write(draft.alice()));
    // Where the first write of such a key is refused, a later one must still find an item to
    // change.
    throughEachWrite(Payload.with(key, value), draft);
  }

  /** Equal items, which a layer may keep only once. Each write then acts on one of them. */
  static List<SmallCase> repeats(ScenarioTerms terms) {
    List<SmallCase> cases = new ArrayList<>();
    List<Function<CaseDraft, Subject>> others =
        List.of(CaseDraft::alice, CaseDraft::bob, CaseDraft::sibling);
    for (Form form : Form.writes(terms)) {
      others.forEach(
          other -> cases.add(SmallCase.of(draft -> repeat(other.apply(draft), form, draft))));
    }
    return cases;
  }

  private static void repeat(Subject other, Form form, CaseDraft draft) {
    Subject alice = draft.alice();
    Payload same = new Payload(draft.token(), Map.of());
    draft.call(draft.write(alice, same)).call(draft.write(other, same)).readBack(0, other);
    draft
        .call(form.on(alice, draft, form.type().has(Trait.ADDS) ? same : Payload.PLAIN))
        .readBack(0, other);
    draft.call(draft.write(alice, same));
  }
}
