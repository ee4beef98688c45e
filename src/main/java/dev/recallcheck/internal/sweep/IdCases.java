package dev.recallcheck.internal.sweep;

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

  static List<SmallCase> of(Survey survey) {
    ScenarioTerms terms = survey.terms;
    List<Field> fields = Field.of(terms).stream().filter(field -> setsApart(field, terms)).toList();
    return Plan.inTurns(
        List.of(
            families(fields, terms), joined(fields, terms.profile()), ownWords(fields, survey)));
  }

  private static List<SmallCase> families(List<Field> fields, ScenarioTerms terms) {
    List<SmallCase> cases = new ArrayList<>();
    for (Field field : Field.of(terms)) {
      cases.add(
          SmallCase.of(
              draft -> actOnEachOther(field, List.of(draft.name("x"), draft.name("y")), draft)));
    }
    // The number of families does not depend on their stem.
    for (int at : indexes(RelatedIds.families("", terms.profile()))) {
      for (Field field : fields) {
        cases.add(
            SmallCase.of(
                draft ->
                    actOnEachOther(
                        field,
                        RelatedIds.families(draft.name(field.stem()), terms.profile()).get(at),
                        draft)));
      }
    }
    return cases;
  }

  private static List<SmallCase> joined(List<Field> fields, Profile profile) {
    List<SmallCase> cases = new ArrayList<>();
    for (int at : indexes(RelatedIds.joined("", profile))) {
      for (Field left : fields) {
        fields.stream()
            .filter(right -> right != left)
            .forEach(
                right ->
                    cases.add(
                        SmallCase.of(
                            draft ->
                                join(
                                    left,
                                    right,
                                    RelatedIds.joined(draft.name(""), profile).get(at),
                                    draft))));
      }
    }
    return cases;
  }

  /** A word may be a part of a key, or the name of a field that stands among a user's items. */
  private static List<SmallCase> ownWords(List<Field> fields, Survey survey) {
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

  private static boolean setsApart(Field field, ScenarioTerms terms) {
    Subject alice = new CaseDraft(terms, CaseDraft.ALONE).alice();
    Contract contract = terms.contract();
    return field == Field.ITEM
        || !contract
            .scope(alice.caller())
            .equals(contract.scope(alice.with(field, "other").caller()));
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

  private static void join(Field left, Field right, List<String> ids, CaseDraft draft) {
    draft.call(draft.write(draft.alice().with(left, ids.get(0)).with(right, ids.get(1))));
    draft.call(draft.write(draft.alice().with(left, ids.get(2)).with(right, ids.get(3))));
  }
}
