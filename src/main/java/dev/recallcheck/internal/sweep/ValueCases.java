package dev.recallcheck.internal.sweep;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.generate.AwkwardValues;
import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.Payload;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Subject;
import dev.recallcheck.internal.model.Additions;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.IdField;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Samples;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the cases of each class of value, on each way into the store and out of it. */
final class ValueCases {

  private static final List<Argument<?>> BATCHES =
      List.of(Argument.MESSAGES, Argument.REPLACEMENT, Argument.RECORDS);

  private ValueCases() {}

  /** Each class, read again after this fault has given every client a new instance. */
  static List<SmallCase> of(ScenarioTerms terms, Fault renewal) {
    return eachClass(terms, (payload, draft) -> carry(payload, renewal, draft));
  }

  static List<SmallCase> eachClass(ScenarioTerms terms, BiConsumer<Payload, CaseDraft> steps) {
    List<List<SmallCase>> classes = new ArrayList<>();
    for (Feature type : AwkwardValues.types(terms.profile())) {
      List<@Nullable Object> values = new ArrayList<>(AwkwardValues.of(type));
      if (type == Feature.NESTED_METADATA) {
        values.add(null);
      }
      // The richest type is the likeliest to be mangled.
      classes.add(0, CaseGroup.of(values, (few, draft) -> steps.accept(holding(few), draft)));
    }
    classes.add(
        AwkwardValues.TEXTS.stream()
            .map(text -> SmallCase.of(draft -> steps.accept(new Payload(text, null), draft)))
            .toList());
    return Plan.inTurns(classes);
  }

  /** The texts and the metadata of the user's arbitraries. */
  static List<SmallCase> supplied(ScenarioTerms terms) {
    Additions supplied = terms.contract().additions();
    Stream<Payload> texts = usual(supplied.texts()).map(text -> new Payload(text, null));
    Stream<Payload> maps = usual(supplied.metadata()).map(map -> new Payload("%s", map));
    return Stream.concat(texts, maps)
        .map(payload -> SmallCase.of(draft -> carry(payload, Fault.REOPEN, draft)))
        .toList();
  }

  private static <T> Stream<T> usual(@Nullable Samples<T> samples) {
    return samples == null ? Stream.empty() : samples.usual().stream();
  }

  private static Payload holding(List<@Nullable Object> values) {
    Map<String, @Nullable Object> metadata = new LinkedHashMap<>();
    values.forEach(value -> metadata.put("k" + (metadata.size() + 1), value));
    return new Payload(Payload.PLAIN.text(), metadata);
  }

  /** The keys that a layer may take for its own, and its own words as texts and values. */
  static List<SmallCase> keys(ScenarioTerms terms) {
    List<SmallCase> cases = new ArrayList<>();
    List<Feature> types = AwkwardValues.types(terms.profile());
    if (!types.isEmpty()) {
      cases.addAll(
          CaseGroup.of(
              AwkwardValues.keys(terms.profile()), (few, draft) -> underKeys(few, types, draft)));
    }
    cases.addAll(CaseGroup.of(terms.profile().ownWords(), ValueCases::asValues));
    return cases;
  }

  /** The value names another user, whom a layer may then take for the owner. */
  private static void underKeys(List<String> keys, List<Feature> types, CaseDraft draft) {
    Subject bob = draft.bob().with(IdField.ITEM, draft.name("b"));
    Object value =
        types.contains(Feature.STRING_METADATA)
            ? bob.caller().user()
            : AwkwardValues.of(types.get(0)).get(0);
    // Where a put of such a key is refused, an edit must still find an item to change.
    draft.call(draft.write(bob)).call(draft.write(draft.alice()));
    throughEachWrite(Payload.with(keys, value), draft);
    if (types.contains(Feature.INTEGER_METADATA)) {
      draft.call(draft.write(draft.sibling(), Payload.with(keys, 1L)));
    }
  }

  private static void asValues(List<String> words, CaseDraft draft) {
    for (String word : words) {
      Map<String, @Nullable Object> metadata =
          draft.terms.profile().has(Feature.STRING_METADATA) ? Map.of("a", word) : Map.of();
      draft
          .call(draft.write(draft.alice(), new Payload(word, metadata)))
          .call(draft.overview(draft.alice()));
    }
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
    // In the end two items of the class stand beside a plain one, and must be told apart.
    Form staple = Form.staple(draft.terms);
    draft.call(draft.write(alice, payload)).call(staple.on(alice, draft));
    draft.call(staple.on(alice, draft, payload));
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

  /** Equal items, which a layer may keep only once. Each write then acts on one of them. */
  static List<SmallCase> repeats(ScenarioTerms terms) {
    List<SmallCase> cases = new ArrayList<>();
    List<Function<CaseDraft, Subject>> others =
        List.of(CaseDraft::alice, CaseDraft::bob, CaseDraft::sibling);
    for (Form form : Form.writes(terms)) {
      others.forEach(
          other -> cases.add(SmallCase.of(draft -> repeat(other.apply(draft), form, draft))));
      if (form.isFirstThat(Trait.MANY_ITEMS) && BATCHES.stream().anyMatch(form.type()::takes)) {
        cases.add(
            SmallCase.of(
                draft ->
                    inOneBatch(
                        form, Collections.nCopies(2, new Payload(draft.token(), null)), draft)));
        cases.add(SmallCase.of(draft -> inOneBatch(form, List.of(new Payload("", null)), draft)));
        cases.add(
            SmallCase.of(draft -> inOneBatch(form, List.of(new Payload("%s", Map.of())), draft)));
      }
    }
    return cases;
  }

  /**
   * A layer that passes over some items of a batch may pair the later ones with the wrong parts.
   */
  private static void inOneBatch(Form form, List<Payload> odd, CaseDraft draft) {
    List<Payload> payloads = new ArrayList<>(Collections.nCopies(3, Payload.PLAIN));
    payloads.addAll(1, odd);
    List<Operation> singles =
        payloads.stream().map(payload -> form.on(draft.alice(), draft, payload)).toList();
    Operation write = singles.get(0);
    draft.call(
        write.records().isEmpty()
            ? write.withMessages(singles.stream().map(one -> one.messages().get(0)).toList())
            : write.with(
                Argument.RECORDS, singles.stream().map(one -> one.records().get(0)).toList()));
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
