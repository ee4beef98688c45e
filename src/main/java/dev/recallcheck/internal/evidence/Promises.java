package dev.recallcheck.internal.evidence;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Lists what a layer promises, as far as its set-up can put it to the test. */
public final class Promises {

  /** The promises that only one kind of memory makes. */
  public interface Source {
    List<Promise> of(ScenarioTerms terms);
  }

  private Promises() {}

  /** In the order in which a summary gives them. */
  public static List<Promise> of(ScenarioTerms terms) {
    Contract contract = terms.contract();
    Profile profile = terms.profile();
    List<Promise> all = new ArrayList<>(List.of(isolation(contract), consistency(contract)));
    if (contract.concurrentCalls()) {
      all.add(concurrentCalls());
      contract.atomic().stream()
          .filter(profile::offers)
          .forEach(type -> all.add(atomic(contract, profile, type)));
    }
    if (contract.conflicts()) {
      all.add(conflicts());
    }
    all.addAll(ExpiryPromises.of(terms));
    all.addAll(contract.memory().part(Source.class).of(terms));
    if (!contract.extracts()) {
      all.addAll(MetadataPromises.of(terms));
    }
    // If no read has to show anything, nothing can tell that a removal has had an effect.
    boolean unobliged =
        profile
            .offering(read -> !read.writes() && !contract.memory().mayShowNothing(contract, read))
            .isEmpty();
    profile.operations().stream()
        .filter(type -> !type.has(Trait.OWN))
        .forEach(
            type ->
                all.add(
                    offered(contract, type)
                        .optionalIf(unobliged && type.writes() && !type.has(Trait.ADDS))));
    all.addAll(new AddedPromises(terms).list());
    all.addAll(new FaultPromises(terms).list());
    return List.copyOf(all);
  }

  /** The set without this element if it has it, and else with it. */
  public static <T> Set<T> toggled(Set<T> set, T element) {
    Set<T> changed = new HashSet<>(set);
    if (!changed.remove(element)) {
      changed.add(element);
    }
    return changed;
  }

  private static Promise isolation(Contract contract) {
    boolean anySession = contract.memory().identifiesItems();
    BiPredicate<Caller, Caller> strangers =
        (a, b) ->
            !a.user().equals(b.user()) && (anySession || Objects.equals(a.session(), b.session()));
    return new Promise(
        "isolation",
        run -> keptApart(run, strangers),
        draft -> draft.writeAndReadAs(draft.caller("bob")));
  }

  /**
   * Whether a caller read everything of their own while a caller in this relation to them had an
   * item: one that was written before the read, and that its owner still saw afterwards.
   */
  public static boolean keptApart(ObservedRun run, BiPredicate<Caller, Caller> related) {
    Map<Caller, ObservedRun.Sighting> latest = new HashMap<>();
    run.sightings()
        .filter(seen -> seen.write().operation().readers().isEmpty())
        .forEach(
            seen -> latest.merge(seen.writer(), seen, (a, b) -> a.read().before(b.read()) ? b : a));
    for (ObservedRun.Sighting seen : latest.values()) {
      for (Call read : run.calls()) {
        if (read.ok()
            && related.test(seen.writer(), read.operation().caller())
            && seen.write().before(read)
            && read.before(seen.read())
            && wouldShow(read.operation(), seen.item().content())) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean wouldShow(Operation read, String text) {
    return read.type().has(Trait.SHOWS_ALL)
        || read.find(Argument.QUERY)
            .filter(query -> query.equals(new Query(text, query.k())))
            .isPresent();
  }

  /** Without a deadline, read-your-writes promises a client nothing but its own writes. */
  private static Promise consistency(Contract contract) {
    boolean ownOnly = contract.visibility().isWeak() && contract.visibility().deadline() == null;
    return new Promise(
        "consistency",
        run -> run.kept(seen -> ownOnly || seen.write().client() != seen.read().client()),
        draft -> draft.call(draft.write()).readOn(ownOnly ? 0 : 1));
  }

  private static Promise concurrentCalls() {
    return new Promise(
        "concurrentCalls",
        run -> raced(run, call -> call.type().writes(), call -> call.type().writes()),
        draft -> draft.race(draft.write(), draft.write()));
  }

  /** That a refused write has no effect. A layer need never refuse one. */
  private static Promise conflicts() {
    return new Promise(
            "conflicts",
            run -> run.kept(seen -> run.conflicts().anyMatch(run.before(seen.read()))),
            draft -> draft.call(draft.write()).race(draft.write(), draft.write()))
        .optional();
  }

  private static Promise atomic(Contract contract, Profile profile, OperationType type) {
    Predicate<Call> inParts =
        call ->
            call.type() == type && (!type.has(Trait.ADDS) || call.operation().texts().size() > 1);
    Optional<OperationType> overview = profile.offering(read -> read.has(Trait.SHOWS_ALL));
    return new Promise(
        "atomic-" + type.spelling(),
        run -> raced(run, inParts, rival -> rival.ok() && (type.writes() || rival.type().writes())),
        draft -> {
          draft.call(draft.write()).call(draft.write());
          Operation read = overview.map(draft::operation).orElse(draft.read(draft.alice()));
          Operation rival = type.writes() ? read : draft.write();
          if (contract.conflicts()) {
            // A client that has yet to look may have its write refused.
            draft.readOn(1);
          }
          draft.race(draft.operation(type), rival).call(draft.write());
        });
  }

  /** Whether two clients made such calls on one scope in one race, and it was read afterwards. */
  private static boolean raced(ObservedRun run, Predicate<Call> one, Predicate<Call> rival) {
    List<Call> calls =
        Stream.concat(run.calls().stream().filter(Call::ok), run.conflicts())
            .filter(run::inRace)
            .toList();
    BiPredicate<Call, Call> meet =
        (a, b) -> a.client() != b.client() && run.position(a) == run.position(b) && run.meet(a, b);
    List<Call> met =
        calls.stream()
            .filter(one.and(Call::ok))
            .filter(a -> calls.stream().anyMatch(b -> meet.test(a, b) && rival.test(b)))
            .toList();
    return !met.isEmpty() && run.kept(seen -> met.stream().anyMatch(run.before(seen.read())));
  }

  private static Promise offered(Contract contract, OperationType type) {
    Predicate<ObservedRun> witnessed;
    if (type.has(Trait.SPANS_USER) && !type.writes()) {
      witnessed =
          run -> run.successes(type).limit(ObservedRun.MOST_READS).anyMatch(run::couldNotBeEmpty);
    } else if (type.takes(Argument.READERS)) {
      witnessed =
          run -> run.kept(seen -> !seen.writer().user().equals(run.scope(seen.read()).user()));
    } else if (type.has(Trait.VARIANT)
        && !contract.limit().or(() -> contract.memory().keeps(contract)).equals(Optional.of(1))) {
      UnaryOperator<Operation> plain =
          read -> read.type() == type ? type.family().by(read.caller()) : read;
      witnessed = run -> run.rulesOutReading(plain);
    } else if (type.writes()) {
      witnessed = run -> run.rulesOutIgnoring(type);
    } else {
      witnessed = run -> run.kept(seen -> seen.read().type() == type);
    }
    int earlier = type.has(Trait.VARIANT) || type.spansSessions() ? 1 : 0;
    return new Promise(
        type.offeredAs(),
        witnessed,
        draft -> draft.fill(earlier, "").call(draft.write()).call(draft.operation(type)));
  }
}
