package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.generate.AwkwardValues;
import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.Payload;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Subject;
import dev.recallcheck.internal.generate.Workload;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One of the {@link OperationType#forms} of a type of operation.
 *
 * @param count how often its last item is written
 */
record Form(OperationType type, int index, int count, Payload payload) {
  /**
   * The most items that a layer may not refuse, less the form's own, and more than a large page.
   */
  private static final List<Integer> LONG_COUNTS = List.of(99, 1001);

  Form(OperationType type, int index) {
    this(type, index, 1, Payload.PLAIN);
  }

  /** Those of each operation that the layer offers, the plainest first. */
  static List<Form> all(ScenarioTerms terms) {
    CaseDraft draft = new CaseDraft(terms, CaseDraft.ALONE);
    Example example = draft.example(draft.alice(), Payload.PLAIN);
    List<Form> all = new ArrayList<>();
    for (OperationType type : terms.profile().operations()) {
      IntStream.range(0, type.forms(example).size())
          .forEach(index -> all.add(new Form(type, index)));
    }
    return all;
  }

  static List<Form> writes(ScenarioTerms terms) {
    return all(terms).stream().filter(form -> form.type.writes()).toList();
  }

  /** The write of a new item that every layer offers. */
  static Form staple(ScenarioTerms terms) {
    return writes(terms).get(0);
  }

  /** Races and faults harm writes the most. */
  static List<Form> writesFirst(ScenarioTerms terms) {
    return all(terms).stream().sorted(Comparator.comparing(form -> !form.type.writes())).toList();
  }

  /** Those that a layer may send in parts: of many items that must be atomic, or of a huge text. */
  static List<Form> largeWrites(ScenarioTerms terms) {
    List<Form> all = new ArrayList<>();
    for (Form form : writes(terms)) {
      if (form.index == 0
          && terms.contract().atomic().contains(form.type)
          && !form.type.has(Trait.CLEARS)) {
        LONG_COUNTS.forEach(count -> all.add(new Form(form.type, 0, count, Payload.PLAIN)));
      }
      if (form.isStaple()) {
        all.add(new Form(form.type, 0, 1, new Payload(AwkwardValues.HUGE_TEXT, null)));
      }
    }
    return all;
  }

  /**
   * Those that set off a policy of the contract: one past the budget, or one that repeats a text.
   */
  static List<Form> special(ScenarioTerms terms) {
    CaseDraft draft = new CaseDraft(terms, CaseDraft.ALONE);
    OperationType staple = draft.write(draft.alice()).type();
    List<Form> all = new ArrayList<>();
    Profile.Overflow overflow = terms.profile().overflow();
    if (overflow != null) {
      all.add(new Form(staple, 0, overflow.count(), new Payload(overflow.text(), null)));
    }
    terms
        .contract()
        .memory()
        .part(Workload.class)
        .racedPayloads(terms)
        .forEach(payload -> all.add(new Form(staple, 0, 1, payload)));
    return all;
  }

  boolean isLarge() {
    return count > 1 || !payload.equals(Payload.PLAIN);
  }

  /** Whether it is the write of a new item that every layer offers. */
  boolean isStaple() {
    return isFirstThat(Trait.REQUIRED) && type.writes();
  }

  /** Whether it is the plainest form of an operation with this trait. */
  boolean isFirstThat(Trait trait) {
    return index == 0 && !isLarge() && type.has(trait);
  }

  Step.Invoke invoke(int client, Subject subject, CaseDraft draft) {
    return draft.invoke(client, on(subject, draft)).withCount(count);
  }

  Operation on(Subject subject, CaseDraft draft) {
    return on(subject, draft, payload);
  }

  /** The first form stands in for one that needs something which the payload lacks. */
  Operation on(Subject subject, CaseDraft draft, Payload carried) {
    List<Operation> forms = type.forms(draft.example(subject, carried));
    return forms.get(index < forms.size() ? index : 0);
  }
}
