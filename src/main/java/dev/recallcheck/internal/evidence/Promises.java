package dev.recallcheck.internal.evidence;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.generate.Generator;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Lists what a layer promises, as far as its set-up can put it to the test. */
public final class Promises {
  private static final int LARGE = 200;

  private final Terms terms;
  private final Contract contract;
  private final List<Promise> all = new ArrayList<>();

  /** The promises that only one kind of memory makes. */
  public interface Source {
    List<Promise> of(Terms terms);
  }

  private Promises(Terms terms) {
    this.terms = terms;
    this.contract = terms.contract();
  }

  /** In the order in which a summary gives them. */
  public static List<Promise> of(Terms terms) {
    return List.copyOf(new Promises(terms).list());
  }

  /**
   * The scenario with this number. It is a generated one, except that a large window or cap is
   * passed once on purpose, since a generated scenario keeps to sizes that cost little.
   */
  public static Scenario scenario(Terms terms, long seed, int index) {
    Contract contract = terms.contract();
    Integer limit = contract.limit().orElse(null);
    if (index != Generator.FIRST_EDGES || limit == null || limit <= LARGE) {
      return Generator.scenario(terms, seed, index);
    }
    Draft draft = new Draft(terms, 0);
    draft.pass(limit);
    return draft.scenario();
  }

  private List<Promise> list() {
    all.add(
        new Promise(
            "isolation",
            run -> keptApart(run, (a, b) -> !a.user().equals(b.user()) && sameSession(a, b)),
            draft -> aimApart(draft, draft.caller("bob"))));
    addConsistency();
    addRaces();
    all.addAll(ExpiryPromises.of(terms));
    all.addAll(contract.memory().part(Source.class).of(terms));
    all.addAll(MetadataPromises.of(terms));
    terms.profile().operations().stream().map(this::offered).forEach(all::add);
    all.addAll(FaultPromises.of(terms));
    return all;
  }

  private boolean sameSession(Caller one, Caller other) {
    return contract.memory().identifiesItems() || Objects.equals(one.session(), other.session());
  }

  /**
   * Whether a caller read everything of their own while a caller in this relation to them had an
   * item: one that was written before the read, and that its owner still saw afterwards.
   */
  public static boolean keptApart(Observed run, BiPredicate<Caller, Caller> related) {
    Map<Caller, Observed.Sighting> latest = new HashMap<>();
    run.sightings()
        .filter(seen -> seen.write().operation().readers().isEmpty())
        .forEach(
            seen ->
                latest.merge(
                    seen.write().operation().caller(),
                    seen,
                    (a, b) -> a.read().before(b.read()) ? b : a));
    for (Observed.Sighting seen : latest.values()) {
      for (Call read : run.calls()) {
        if (read.ok()
            && related.test(seen.write().operation().caller(), read.operation().caller())
            && seen.write().before(read)
            && read.before(seen.read())
            && wouldShow(read.operation(), seen.item().content())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Alice writes, and the other caller looks for it. */
  public static void aimApart(Draft draft, Caller other) {
    draft.call(draft.write(draft.alice())).call(draft.read(other));
  }

  private static boolean wouldShow(Operation read, String text) {
    return read.type().has(Trait.SHOWS_ALL)
        || read.find(Argument.QUERY)
            .filter(query -> query.equals(new Query(text, query.k())))
            .isPresent();
  }

  /** Without a deadline, read-your-writes promises a client nothing but its own writes. */
  private void addConsistency() {
    boolean ownOnly =
        !contract.visibility().reads().isEmpty() && contract.visibility().deadline() == null;
    all.add(
        new Promise(
            "consistency",
            run -> run.kept(seen -> ownOnly || seen.write().client() != seen.read().client()),
            draft ->
                draft
                    .call(draft.write(draft.alice()))
                    .add(draft.invoke(ownOnly ? 0 : 1, draft.read(draft.alice())))));
  }

  private void addRaces() {
    if (!contract.concurrentCalls()) {
      return;
    }
    all.add(
        new Promise(
            "concurrentCalls",
            run -> raced(run, call -> call.type().writes(), other -> other.type().writes()),
            draft -> draft.race(draft.write(draft.alice()), draft.write(draft.alice()))));
    for (OperationType type : contract.atomic()) {
      if (terms.profile().offers(type)) {
        all.add(atomic(type));
      }
    }
  }

  private Promise atomic(OperationType type) {
    Predicate<Call> inParts =
        call ->
            call.type() == type && (!type.has(Trait.ADDS) || call.operation().texts().size() > 1);
    return new Promise(
        "atomic-" + type.spelling(),
        run -> raced(run, inParts, other -> type.writes() || other.type().writes()),
        draft -> {
          Caller alice = draft.alice();
          draft.call(draft.write(alice)).call(draft.write(alice));
          Operation overview =
              terms
                  .profile()
                  .offering(read -> read.has(Trait.SHOWS_ALL))
                  .map(read -> read.by(alice))
                  .orElse(draft.read(alice));
          Operation other = type.writes() ? overview : draft.write(alice);
          draft.race(draft.operation(type, alice), other).call(draft.write(alice));
        });
  }

  /** Whether two clients made such calls on one scope in one race, and it was read afterwards. */
  private static boolean raced(Observed run, Predicate<Call> one, Predicate<Call> other) {
    List<Call> racing =
        run.calls().stream()
            .filter(call -> call.ok() && call.step() != Call.CLOSING)
            .filter(call -> run.steps().get(run.position(call)) instanceof Step.Race)
            .toList();
    List<Call> met =
        racing.stream()
            .filter(one)
            .filter(
                a ->
                    racing.stream()
                        .anyMatch(
                            b ->
                                a.client() != b.client()
                                    && run.position(a) == run.position(b)
                                    && run.sameScope(a, b)
                                    && other.test(b)))
            .toList();
    return !met.isEmpty()
        && run.kept(
            seen ->
                met.stream()
                    .anyMatch(
                        call -> call.before(seen.read()) && run.sameScope(call, seen.read())));
  }

  private Promise offered(OperationType type) {
    Predicate<Observed> witnessed;
    if (type.takes(Argument.READERS)) {
      witnessed = run -> run.kept(seen -> !user(seen.write()).equals(user(seen.read())));
    } else if (type.has(Trait.VARIANT) && !contract.limit().equals(Optional.of(1))) {
      witnessed =
          run ->
              run.rulesOutReading(
                  read -> read.type() == type ? type.family().by(read.caller()) : read);
    } else if (type.writes()) {
      witnessed = run -> run.rulesOutIgnoring(type);
    } else {
      witnessed = run -> run.kept(seen -> seen.read().type() == type);
    }
    return new Promise(
        type.offeredAs(),
        witnessed,
        draft -> {
          draft.fill(type.has(Trait.VARIANT) ? 1 : 0, "").call(draft.write(draft.alice()));
          draft.call(draft.operation(type, draft.alice()));
        });
  }

  private static String user(Call call) {
    return call.operation().caller().user();
  }
}
