package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.evidence.Promise;
import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.Payload;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Subject;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Lists the cases of plain calls in a row: each operation, each pair of writes, and each size. */
final class SequenceCases {
  private static final int PAST_LARGE_PAGES = 1001;
  private static final int MANY_CALLS = 33;
  private static final int CROWD = 10;

  private SequenceCases() {}

  /** Each operation from each of these usual starts, with its arguments at each edge. */
  static List<SmallCase> operations(ScenarioTerms terms, Predicate<Start> wanted) {
    List<SmallCase> cases = new ArrayList<>();
    for (Start start : Start.usual(terms).stream().filter(wanted).toList()) {
      cases.add(
          SmallCase.of(draft -> start.prepare(draft.alice(), draft).readInEveryWay(draft.alice())));
      CaseDraft sample = new CaseDraft(terms, CaseDraft.ALONE);
      start.prepare(sample.alice(), sample);
      for (OperationType type : terms.profile().operations()) {
        int forms = type.writes() ? sample.allForms(type, sample.alice(), Payload.PLAIN).size() : 0;
        IntStream.range(0, forms)
            .forEach(form -> cases.add(SmallCase.of(draft -> oneWrite(start, type, form, draft))));
      }
    }
    return cases;
  }

  private static void oneWrite(Start start, OperationType type, int form, CaseDraft draft) {
    start.prepare(draft.alice(), draft);
    draft.call(draft.allForms(type, draft.alice(), Payload.PLAIN).get(form));
    if (start == Start.FULL) {
      // What is left of a changed item may still match a filter, or take the place of a hit.
      draft.readInEveryWay(draft.alice());
    }
  }

  /** Each write after each, first on one instance and then taking turns with another. */
  static List<SmallCase> pairs(ScenarioTerms terms) {
    List<SmallCase> cases = new ArrayList<>();
    CaseDraft sample = new CaseDraft(terms, CaseDraft.ALONE);
    Subject alice = sample.alice();
    // The staple stands for the writes that only name new items.
    List<Form> writes =
        Form.writes(terms).stream()
            .filter(
                form -> {
                  List<String> ids = form.on(alice, sample).ids();
                  return form.isStaple() || ids.isEmpty() || ids.contains(alice.id());
                })
            .toList();
    for (Form first : writes) {
      writes.forEach(second -> cases.add(SmallCase.of(draft -> inTurn(first, second, draft))));
    }
    return cases;
  }

  private static void inTurn(Form first, Form second, CaseDraft draft) {
    Subject alice = draft.alice();
    for (int other = 0; other < 2; other++) {
      draft.call(draft.write(alice));
      draft.call(other, first.on(alice, draft));
      draft.call(second.on(alice, draft)).call(draft.overview(alice));
    }
  }

  /** Each write that handles many items or their order, at each edge, beside another user's one. */
  static List<SmallCase> sizes(ScenarioTerms terms) {
    SortedSet<Integer> sizes = new TreeSet<>(List.of(Start.PAST_USUAL_PAGES - 1));
    terms
        .contract()
        .fillableLimit()
        .ifPresent(limit -> sizes.addAll(List.of(Math.max(1, limit - 1), limit + 1)));
    List<SmallCase> cases = new ArrayList<>();
    sizes.forEach(size -> cases.addAll(at(size, terms)));
    // A larger limit is passed once, by the scenario that is aimed at it.
    if (terms.contract().limit().orElse(0) > Contract.LARGEST_FILLABLE) {
      Scenario aimed = Promise.ofLimit(terms.contract()).scenario(terms, 0);
      cases.add(
          SmallCase.of(
              draft ->
                  aimed
                      .invokes()
                      .forEach(
                          step ->
                              draft.add(
                                  draft.invoke(0, step.operation()).withCount(step.count())))));
    }
    // A layer may tidy up after so many calls, however little each has written.
    cases.add(
        SmallCase.of(
            draft ->
                IntStream.range(0, MANY_CALLS)
                    .forEach(n -> draft.call(draft.write(draft.alice())))));
    return cases;
  }

  /** The same past a large page, if one call can write so many items. */
  static List<SmallCase> largeSizes(ScenarioTerms terms) {
    boolean batches =
        terms
            .profile()
            .offering(type -> type.has(Trait.ADDS) && type.has(Trait.MANY_ITEMS))
            .isPresent();
    return batches ? at(PAST_LARGE_PAGES, terms) : List.of();
  }

  private static List<SmallCase> at(int size, ScenarioTerms terms) {
    List<SmallCase> cases = new ArrayList<>(List.of(SmallCase.of(draft -> across(size, draft))));
    terms.profile().operations().stream()
        .filter(type -> type.takes(Argument.REPLACEMENT))
        .forEach(type -> cases.add(SmallCase.of(draft -> replacing(type, size, draft))));
    return cases;
  }

  private static void across(int size, CaseDraft draft) {
    Subject alice = draft.alice();
    draft.call(draft.write(draft.bob())).add(draft.bulk(alice, size));
    draft.readBack(0, alice).readBack(0, draft.bob());
    List<Form> writes = new ArrayList<>(Form.writes(draft.terms));
    writes.removeIf(form -> form.index() > 0 || form.type().takes(Argument.REPLACEMENT));
    writes.sort(
        Comparator.comparing((Form form) -> form.type().has(Trait.CLEARS))
            .thenComparing(form -> !form.isStaple()));
    writes.add(0, writes.get(0));
    writes.forEach(form -> draft.call(form.on(alice, draft)).call(draft.overview(alice)));
  }

  private static void replacing(OperationType type, int size, CaseDraft draft) {
    Subject alice = draft.alice();
    draft.add(draft.bulk(alice, size));
    draft.add(new Form(type, 0, size, Payload.PLAIN).invoke(0, alice, draft));
  }

  /** Threads that run freely find a race inside one instance, which no schedule reaches. */
  static List<SmallCase> crowd(Survey survey) {
    Consumer<CaseDraft> writers =
        draft -> {
          Form staple = Form.staple(draft.terms);
          List<Step.Invoke> writes =
              IntStream.range(0, CROWD)
                  .mapToObj(client -> staple.invoke(client, draft.alice(), draft))
                  .toList();
          draft.add(new Step.Race(Step.Mode.FREE, writes, List.of()));
        };
    return survey.shared && survey.terms.contract().concurrentCalls()
        ? List.of(SmallCase.of(writers))
        : List.of();
  }
}
