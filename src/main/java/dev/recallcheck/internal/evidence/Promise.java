package dev.recallcheck.internal.evidence;

import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.ContractKey;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A contract's key, a declared feature, an offered operation or a chosen fault.
 *
 * @param witnessed whether a legal run has a read that a layer which broke it could not have given
 * @param aim adds the steps of a small scenario that gives a correct layer a witness
 * @param declined why a run gave no witness, once for each time that it was put to the test in
 *     vain, if more runs would not help
 * @param required false where a correct layer may never give a witness, so that a pass only names
 *     it
 */
public record Promise(
    String name,
    Predicate<ObservedRun> witnessed,
    Consumer<ScenarioDraft> aim,
    Function<ObservedRun, List<String>> declined,
    boolean required) {

  /** Far more than any real window, and within what a report may hold. */
  private static final int MOST_ITEMS = 50_000;

  public Promise(String name, Predicate<ObservedRun> witnessed, Consumer<ScenarioDraft> aim) {
    this(name, witnessed, aim, run -> List.of(), true);
  }

  /** That the limit on the number of items holds, which shows once one more has been written. */
  public static Promise ofLimit(Contract contract) {
    ContractKey<Integer> key = contract.memory().limit().orElseThrow();
    int limit = contract.get(key);
    Contract withoutIt = contract.with(key, null);
    String tooMany = String.format(Locale.ROOT, "no scenario writes over %,d items", MOST_ITEMS);
    return new Promise(
            key.name(),
            run -> run.written() > limit && run.rulesOut(withoutIt),
            draft -> draft.fill(limit < MOST_ITEMS ? limit : 0, "").fill(1, ""))
        .declinedIf(run -> limit >= MOST_ITEMS, tooMany);
  }

  /**
   * That the layer has the policy of this key, which shows in answers that are illegal without it.
   */
  public static Promise ofPolicy(
      Contract contract, ContractKey<?> key, Consumer<ScenarioDraft> aim) {
    Contract withoutIt = contract.with(key, null);
    return new Promise(key.name(), run -> run.rulesOut(withoutIt), aim);
  }

  Promise declinedIf(Predicate<ObservedRun> test, String reason) {
    return new Promise(
        name, witnessed, aim, run -> test.test(run) ? List.of(reason) : List.of(), required);
  }

  /** A layer may refuse all unusual input, and so all that a feature stands for. */
  public Promise refusable(Predicate<Operation> carries) {
    String reason = "the layer refused every call that had it";
    return new Promise(
        name, witnessed, aim, run -> Collections.nCopies(run.rejected(carries), reason), required);
  }

  public Promise optional() {
    return optionalIf(true);
  }

  public Promise optionalIf(boolean optional) {
    return new Promise(name, witnessed, aim, declined, !optional);
  }

  /** The scenario for the n-th attempt at a witness, from 0. Attempts differ where they can. */
  public Scenario scenario(ScenarioTerms terms, int attempt) {
    ScenarioDraft draft = new ScenarioDraft(terms, attempt);
    aim.accept(draft);
    return draft.scenario();
  }
}
