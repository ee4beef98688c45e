package dev.recallcheck.internal.sweep;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.RelatedIds;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Subject;
import dev.recallcheck.internal.generate.Subject.Field;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Lists the cases of each relation between ids, in each place where a call has one. */
final class IdCases {
  private IdCases() {}

  static List<SmallCase> of(ScenarioTerms terms) {
    return Plan.inTurns(List.of(families(terms), joined(terms)));
  }

  private static List<SmallCase> families(ScenarioTerms terms) {
    List<Field> fields = separating(terms);
    List<SmallCase> cases = new ArrayList<>();
    // The number of families does not depend on their stem.
    for (int at : indexes(RelatedIds.families("", terms.profile()))) {
      // Where an id sets no callers apart, one family shows that they share all.
      for (Field field : at == 0 ? Field.of(terms) : fields) {
        cases.add(SmallCase.of(draft -> actOnEachOther(field, family(at, field, draft), draft)));
      }
    }
    return cases;
  }

  private static List<String> family(int at, Field field, CaseDraft draft) {
    return RelatedIds.families(draft.name(field.stem()), draft.terms.profile()).get(at);
  }

  private static List<SmallCase> joined(ScenarioTerms terms) {
    List<Field> fields = separating(terms);
    List<SmallCase> cases = new ArrayList<>();
    for (int at : indexes(RelatedIds.joined("", terms.profile()))) {
      for (Field left : fields) {
        fields.stream()
            .filter(right -> right != left)
            .forEach(right -> cases.add(SmallCase.of(draft -> join(left, right, at, draft))));
      }
    }
    return cases;
  }

  /** A word may be a part of a key, or the name of a field that stands among a user's items. */
  static List<SmallCase> ownWords(Survey survey) {
    List<Field> fields = separating(survey.terms);
    Profile profile = survey.terms.profile();
    List<SmallCase> cases = new ArrayList<>();
    for (String word : profile.ownWords().stream().filter(survey::hasKeyWith).toList()) {
      for (Field field : fields) {
        cases.add(
            SmallCase.of(
                draft ->
                    writeAll(
                        field,
                        RelatedIds.withWord(draft.name(field.stem()), word, profile),
                        draft)));
      }
    }
    if (!profile.ownWords().isEmpty()) {
      Field innermost = fields.get(fields.size() - 1);
      cases.add(SmallCase.of(draft -> writeAll(innermost, profile.ownWords(), draft)));
    }
    return cases;
  }

  private static List<Integer> indexes(List<?> list) {
    return IntStream.range(0, list.size()).boxed().toList();
  }

  /** The fields whose ids set callers or items apart. */
  private static List<Field> separating(ScenarioTerms terms) {
    Subject alice = new CaseDraft(terms, CaseDraft.ALONE).alice();
    Contract contract = terms.contract();
    Caller scope = contract.scope(alice.caller());
    return Field.of(terms).stream()
        .filter(
            field ->
                field == Field.ITEM
                    || !scope.equals(contract.scope(alice.with(field, "other").caller())))
        .toList();
  }

  private static void writeAll(Field field, List<String> ids, CaseDraft draft) {
    ids.forEach(id -> draft.call(draft.write(draft.alice().with(field, id))));
  }

  /** All have an item. The last then makes every call, none of which may reach the others. */
  private static void actOnEachOther(Field field, List<String> ids, CaseDraft draft) {
    Subject last = draft.alice().with(field, ids.get(ids.size() - 1));
    if (field != Field.ITEM && draft.terms.contract().memory().identifiesItems()) {
      // An item whose id the others do not have shows whether they can see it.
      draft.call(
          draft.write(draft.alice().with(field, ids.get(0)).with(Field.ITEM, draft.name("t"))));
    }
    writeAll(field, ids, draft);
    List<Form> forms = new ArrayList<>(Form.writes(draft.terms));
    forms.removeIf(form -> form.index() > 0);
    for (Form share : forms) {
      if (field == Field.USER && share.type().takes(Argument.READERS)) {
        draft.call(share.on(draft.alice(), draft).with(Argument.READERS, ids.subList(0, 1)));
      }
    }
    draft.readBack(0, last);
    // What removes the item comes after what needs it. Clearing is rightly blind to an item's id.
    forms.removeIf(
        form ->
            form.type().has(Trait.ADDS) || (field == Field.ITEM && form.type().has(Trait.CLEARS)));
    forms.sort(
        Comparator.comparing((Form form) -> form.type().has(Trait.CLEARS))
            .thenComparing(form -> form.type().has(Trait.EVICTS)));
    for (Form form : forms) {
      if (form.type().has(Trait.CLEARS)) {
        draft.call(draft.write(last));
      }
      draft.call(form.on(last, draft));
    }
  }

  private static void join(Field left, Field right, int at, CaseDraft draft) {
    List<String> ids = RelatedIds.joined(draft.name(""), draft.terms.profile()).get(at);
    draft.call(draft.write(draft.alice().with(left, ids.get(0)).with(right, ids.get(1))));
    draft.call(draft.write(draft.alice().with(left, ids.get(2)).with(right, ids.get(3))));
  }
}
