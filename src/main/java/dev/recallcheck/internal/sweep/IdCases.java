package dev.recallcheck.internal.sweep;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.RelatedIds;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Subject;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.IdField;
import dev.recallcheck.internal.model.IdRule;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Samples;
import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Lists the cases of each relation between ids, in each place where a call has one. */
final class IdCases {
  private static final int LONGEST_ID = 10_000;

  private IdCases() {}

  static List<SmallCase> of(ScenarioTerms terms) {
    return Plan.inTurns(List.of(families(terms), joined(terms)));
  }

  private static List<SmallCase> families(ScenarioTerms terms) {
    List<IdField> fields = separating(terms);
    List<SmallCase> cases = new ArrayList<>();
    // The number of families does not depend on their stem.
    for (int at : indexes(RelatedIds.families("", terms.profile()))) {
      // Where an id sets no callers apart, one family shows that they share all.
      for (IdField field : at == 0 ? Subject.fields(terms) : fields) {
        cases.add(SmallCase.of(draft -> actOnEachOther(field, family(at, field, draft), draft)));
      }
    }
    return cases;
  }

  private static List<String> family(int at, IdField field, CaseDraft draft) {
    return RelatedIds.families(draft.name(field.stem()), draft.terms.profile()).get(at);
  }

  private static List<SmallCase> joined(ScenarioTerms terms) {
    List<IdField> fields = separating(terms);
    List<SmallCase> cases = new ArrayList<>();
    for (int at : indexes(RelatedIds.joined("", terms.profile()))) {
      for (IdField left : fields) {
        fields.stream()
            .filter(right -> right != left)
            .forEach(right -> cases.add(SmallCase.of(draft -> join(left, right, at, draft))));
      }
    }
    return cases;
  }

  /** The ids of the user's arbitraries, and the longest ones that the contract accepts. */
  static List<SmallCase> supplied(ScenarioTerms terms) {
    List<SmallCase> cases = new ArrayList<>();
    for (IdField field : Subject.fields(terms)) {
      Samples<String> samples = terms.contract().additions().ids().get(field);
      List<String> ids = samples == null ? List.of() : samples.usual();
      for (int from = 0; from < ids.size(); from += 2) {
        List<String> pair = ids.subList(from, Math.min(from + 2, ids.size()));
        cases.add(SmallCase.of(draft -> actOnEachOther(field, pair, draft)));
      }
      Optional.ofNullable(terms.contract().input().ids().get(field))
          .flatMap(IdRule::length)
          .filter(length -> length <= LONGEST_ID)
          .ifPresent(
              length ->
                  cases.add(
                      SmallCase.of(
                          draft -> actOnEachOther(field, longest(field, length, draft), draft))));
    }
    return cases;
  }

  private static List<String> longest(IdField field, int length, CaseDraft draft) {
    String start = (draft.name(field.stem()) + "x".repeat(length)).substring(0, length - 1);
    return List.of(start + "1", start + "2");
  }

  /** A word may be a part of a key, or the name of a field that stands among a user's items. */
  static List<SmallCase> ownWords(Survey survey) {
    List<IdField> fields = separating(survey.terms);
    Profile profile = survey.terms.profile();
    List<SmallCase> cases = new ArrayList<>();
    for (String word : profile.ownWords().stream().filter(survey::hasKeyWith).toList()) {
      for (IdField field : fields) {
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
      IdField innermost = fields.get(fields.size() - 1);
      cases.add(SmallCase.of(draft -> writeAll(innermost, profile.ownWords(), draft)));
    }
    return cases;
  }

  private static List<Integer> indexes(List<?> list) {
    return IntStream.range(0, list.size()).boxed().toList();
  }

  /** The fields whose ids set callers or items apart. */
  private static List<IdField> separating(ScenarioTerms terms) {
    Subject alice = new CaseDraft(terms, CaseDraft.ALONE).alice();
    Contract contract = terms.contract();
    Caller scope = contract.scope(alice.caller());
    return Subject.fields(terms).stream()
        .filter(
            field ->
                field == IdField.ITEM
                    || !scope.equals(contract.scope(alice.with(field, "other").caller())))
        .toList();
  }

  private static void writeAll(IdField field, List<String> ids, CaseDraft draft) {
    ids.forEach(id -> draft.call(draft.write(draft.alice().with(field, id))));
  }

  /** All have an item. The last then makes every call, none of which may reach the others. */
  private static void actOnEachOther(IdField field, List<String> ids, CaseDraft draft) {
    Subject last = draft.alice().with(field, ids.get(ids.size() - 1));
    boolean identified = draft.terms.contract().memory().identifiesItems();
    if (identified
        ? field != IdField.ITEM
        : field == IdField.USER
            && Form.all(draft.terms).stream().anyMatch(form -> form.type().spansSessions())) {
      // An item or a session whose id the others do not have shows whether they can see it.
      draft.call(draft.write(draft.sibling().with(field, ids.get(0))));
    }
    writeAll(field, ids, draft);
    List<Form> forms = new ArrayList<>(Form.writes(draft.terms));
    forms.removeIf(form -> form.index() > 0);
    for (Form share : forms) {
      if (field == IdField.USER && share.type().takes(Argument.READERS)) {
        draft.call(share.on(draft.alice(), draft).with(Argument.READERS, ids.subList(0, 1)));
      }
    }
    draft.readBack(0, last);
    // What removes the item comes after what needs it. Clearing is rightly blind to an item's id.
    forms.removeIf(
        form ->
            form.type().has(Trait.ADDS)
                || (field == IdField.ITEM && form.type().has(Trait.CLEARS)));
    forms.sort(
        Comparator.comparing((Form form) -> form.type().has(Trait.CLEARS))
            .thenComparing(form -> form.type().has(Trait.EVICTS)));
    for (Form form : forms) {
      if (form.type().spansSessions() && field == IdField.SESSION) {
        // It rightly reaches the others, and would hide what the earlier calls did to them.
        ids.forEach(id -> draft.call(draft.overview(draft.alice().with(field, id))));
      }
      if (form.type().has(Trait.CLEARS)) {
        draft.call(draft.write(last));
      }
      draft.call(form.on(last, draft));
    }
  }

  private static void join(IdField left, IdField right, int at, CaseDraft draft) {
    List<String> ids = RelatedIds.joined(draft.name(""), draft.terms.profile()).get(at);
    draft.call(draft.write(draft.alice().with(left, ids.get(0)).with(right, ids.get(1))));
    draft.call(draft.write(draft.alice().with(left, ids.get(2)).with(right, ids.get(3))));
  }
}
