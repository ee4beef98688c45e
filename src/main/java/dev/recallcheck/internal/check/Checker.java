package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.OwnOperationType;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks a history, sequential, concurrent or recorded, against a contract, in the cheapest way
 * that is exact.
 */
public final class Checker {
  final Contract contract;
  final History whole;
  private final MemoryChecks checks;
  private final Budget budget;
  private @Nullable Staleness staleness;
  private @Nullable Conflicts conflicts;

  Checker(Contract contract, History whole) {
    this(contract, whole, Budget.full());
  }

  private Checker(Contract contract, History whole, Budget budget) {
    this.budget = budget;
    this.contract = contract;
    this.whole = whole;
    this.checks = contract.memory().part(MemoryChecks.class);
  }

  public static Verdict check(Contract contract, History history) {
    return switch (legality(contract, history)) {
      case LEGAL -> unlessAnInvariantIsBroken(new Verdict.Legal(), contract, history);
      case UNDECIDED -> unlessAnInvariantIsBroken(new Verdict.Undecided(), contract, history);
      case ILLEGAL -> new Checker(contract, history).illegalCalls().get(0).violation();
    };
  }

  private static Verdict unlessAnInvariantIsBroken(
      Verdict ofModel, Contract contract, History history) {
    return Invariants.firstBroken(contract, history).<Verdict>map(broken -> broken).orElse(ofModel);
  }

  /** Whether the history is surely legal. Cheaper than {@link #check} where it is not. */
  public static boolean allows(Contract contract, History history) {
    return legality(contract, history) == Legality.LEGAL
        && Invariants.firstBroken(contract, history).isEmpty();
  }

  /** The model's verdict, without its reason. */
  public static Legality legality(Contract contract, History history) {
    return decide(contract, history, Budget.full()).legality();
  }

  /** For evidence: false also where a slight search leaves the question open. */
  public static boolean isPlainlyIllegal(Contract contract, History history) {
    return new Checker(contract, history)
        .choices().stream()
            .allMatch(
                choice -> choice.decideScopes(Budget.slight()).legality() == Legality.ILLEGAL);
  }

  /** A legality, and where it is undecided, the calls on which the search gave up. */
  public record Decision(Legality legality, List<Call> undecided) {}

  public static Decision decide(Contract contract, History history, Budget budget) {
    Decision decision = new Decision(Legality.ILLEGAL, List.of());
    for (Checker choice : new Checker(contract, history, budget).choices()) {
      Decision made = choice.decideScopes(choice.fullBudget());
      if (made.legality() == Legality.LEGAL) {
        return made;
      }
      decision = made.legality() == Legality.ILLEGAL ? decision : made;
    }
    return decision;
  }

  /** One call; or, if only a change of rule is wrong, one for each rule, latest first. */
  private List<FirstIllegalCall> illegalCalls() {
    List<Checker> choices = choices();
    if (choices.size() == 1 || decideScopes(fullBudget()).legality() == Legality.ILLEGAL) {
      return List.of(FirstIllegalCall.first(this));
    }
    return choices.stream()
        .map(FirstIllegalCall::first)
        .sorted(
            Comparator.comparingLong((FirstIllegalCall b) -> b.witness().end().order()).reversed())
        .toList();
  }

  /**
   * The contents that each place named so far may have just after a moment. After many overlapping
   * writes some may be missing, and after a wrong answer all are.
   */
  public static Map<Place, Set<PlaceContent>> statesAfter(
      Moment moment, Contract contract, History history) {
    History past = history.until(moment.order());
    return new Checker(contract, history).unpruned(past).statesAfter(moment);
  }

  /** Cuts an illegal history down to the calls that prove it so. */
  public static Proof prove(Contract contract, History illegal, Budget budget) {
    return new Strays(contract, illegal)
        .first()
        .map(stray -> Proof.of(stray, List.of(), illegal))
        .orElseGet(() -> Proof.of(new Checker(contract, illegal, budget).illegalCalls()));
  }

  /** The checks of which the history must pass one. */
  private List<Checker> choices() {
    List<Checker> choices = new ArrayList<>();
    for (Contract choice : checks.choices(contract, whole)) {
      choices.add(new Checker(choice, whole, budget));
    }
    return choices;
  }

  /** The whole budget, for one more question. */
  Budget fullBudget() {
    return budget.refilled();
  }

  private Decision decideScopes(Budget budget) {
    List<Call> undecided = List.of();
    for (List<Call> scope : Scopes.of(contract, whole.calls())) {
      Legality legality = legality(whole.withCalls(scope), WaivedRule.NONE, budget);
      if (legality == Legality.ILLEGAL) {
        return new Decision(legality, List.of());
      }
      if (legality == Legality.UNDECIDED && undecided.isEmpty()) {
        undecided = scope;
      }
    }
    return new Decision(undecided.isEmpty() ? Legality.LEGAL : Legality.UNDECIDED, undecided);
  }

  /** The legality of a part of the history that lies within one of its {@link Scopes}. */
  Legality legality(History part, WaivedRule waived, Budget budget) {
    for (Call call : part.calls()) {
      if (call.conflicted() && conflicts().objection(call).isPresent()) {
        return Legality.ILLEGAL;
      }
    }
    return legalityOfEffects(part.withoutConflicts(), waived, budget);
  }

  Conflicts conflicts() {
    if (conflicts == null) {
      conflicts = new Conflicts(contract, whole.calls());
    }
    return conflicts;
  }

  private Legality legalityOfEffects(History part, WaivedRule waived, Budget budget) {
    if (!checks.knows(contract, part.calls())) {
      return part.calls().stream().anyMatch(this::leaksUnjudged)
          ? Legality.ILLEGAL
          : search(part, checks.effects(contract, part), waived).legality(budget);
    }
    Optional<Legality> decided = checks.decide(contract, part, staleness(), waived, budget);
    if (decided.isPresent()) {
      return decided.get();
    }
    if (new Strays(contract, part).calls().findAny().isPresent()) {
      return Legality.ILLEGAL;
    }
    return search(part, checks.prunedEffects(contract, part), waived).legality(budget);
  }

  /** The answer of a user's operation may go unjudged, but isolation never relaxes. */
  private boolean leaksUnjudged(Call call) {
    if (!(call.type() instanceof OwnOperationType<?, ?> own) || own.declared().isAtomic()) {
      return false;
    }
    // An id that looks like a token is none.
    Optional<Fact> leak = new WrongAnswer(contract, whole, call, false).leaked();
    return leak.isPresent()
        && !Inventory.of(whole.calls().stream().map(Call::operation).toList())
            .names()
            .contains(leak.get().text());
  }

  boolean isIllegal(History part, Budget budget) {
    return legality(part, WaivedRule.NONE, budget) == Legality.ILLEGAL;
  }

  /** The general search on the model itself, whose states can be shown. */
  GeneralSearch unpruned(History part) {
    History effective = part.withoutConflicts();
    return search(effective, checks.effects(contract, effective), WaivedRule.NONE);
  }

  private GeneralSearch search(History part, ModelEffects model, WaivedRule waived) {
    return new GeneralSearch(new Timeline(contract, part, staleness(), model, waived));
  }

  private Staleness staleness() {
    if (staleness == null) {
      staleness = new Staleness(contract, whole);
    }
    return staleness;
  }
}
