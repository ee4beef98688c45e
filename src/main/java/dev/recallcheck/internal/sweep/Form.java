package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.Payload;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Subject;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One of the {@link OperationType#forms} of a type of operation.
 *
 * @param count how often its last item is written
 */
record Form(OperationType type, int index, int count) {
  /**
   * The most items that a layer may not refuse, less the form's own, and more than a large page.
   */
  private static final List<Integer> LONG_COUNTS = List.of(99, 1001);

  Form(OperationType type, int index) {
    this(type, index, 1);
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

  /** The writes of many items that must be atomic, although a layer may send them in parts. */
  static List<Form> longWrites(ScenarioTerms terms) {
    return writes(terms).stream()
        .filter(
            form ->
                form.index == 0
                    && terms.contract().atomic().contains(form.type)
                    && !form.type.has(Trait.CLEARS))
        .flatMap(form -> LONG_COUNTS.stream().map(count -> new Form(form.type, 0, count)))
        .toList();
  }

  /** Whether it is the write of a new item that every layer offers. */
  boolean isStaple() {
    return isFirstThat(Trait.REQUIRED) && type.writes();
  }

  /** Whether it is the plainest form of an operation with this trait. */
  boolean isFirstThat(Trait trait) {
    return index == 0 && count == 1 && type.has(trait);
  }

  Step.Invoke invoke(int client, Subject subject, CaseDraft draft) {
    return draft.invoke(client, on(subject, draft)).withCount(count);
  }

  Operation on(Subject subject, CaseDraft draft) {
    return on(subject, draft, Payload.PLAIN);
  }

  /** The first form stands in for one that needs something which the payload lacks. */
  Operation on(Subject subject, CaseDraft draft, Payload payload) {
    List<Operation> forms = type.forms(draft.example(subject, payload));
    return forms.get(index < forms.size() ? index : 0);
  }
}
