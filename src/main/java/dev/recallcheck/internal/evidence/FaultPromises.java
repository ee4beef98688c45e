package dev.recallcheck.internal.evidence;

import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** That the memory holds through each chosen fault. */
record FaultPromises(ScenarioTerms terms) {

  List<Promise> list() {
    List<Promise> all = new ArrayList<>();
    Stream.of(Fault.KILL, Fault.RESTART)
        .filter(fault -> terms.faults().contains(fault) && !mayLose(fault))
        .findFirst()
        .ifPresent(worst -> all.add(between("durability", new Step.Disrupt(worst, null))));
    for (Fault fault : terms.faults().stream().sorted().toList()) {
      all.add(
          fault.hitsRequest()
              // Whether a model is asked, and whether its client can time out, is up to the layer.
              ? onRequest(fault).optionalIf(fault == Fault.SLOW || !terms.gated())
              : between(Words.of(fault), new Step.Disrupt(fault, null)));
      for (Step.Disrupt each : terms.disruptions(fault)) {
        if (each.server() != null) {
          all.add(between(Words.of(fault) + "-" + each.server(), each));
        }
      }
    }
    if (terms.rollsUpgrades()) {
      all.add(between("rolling", new Step.Disrupt(Fault.UPGRADE_LAYER, 1)));
    }
    return all;
  }

  /** Without a gate the store lives in the layer, and a reopen restarts it. */
  private boolean mayLose(Fault fault) {
    boolean stops = fault.stopsServer() || (fault == Fault.REOPEN && !terms.gated());
    return stops && fault.mayLose(terms.contract().durability());
  }

  /** The witness is data from before the fault, or from after it if that may be lost. */
  private Promise between(String name, Step.Disrupt disrupt) {
    Predicate<Step> alike =
        step ->
            step instanceof Step.Disrupt other
                && other.fault() == disrupt.fault()
                && (other.client() == null) == (disrupt.client() == null)
                && (disrupt.server() == null || disrupt.server().equals(other.server()));
    Predicate<ObservedRun> witnessed =
        run ->
            positions(run, alike).anyMatch(at -> run.kept(seen -> spans(run, at, disrupt, seen)));
    // Stopping any one of several servers will do, and a finding then names it.
    boolean anyServer = disrupt.fault().stopsServer() && disrupt.server() == null;
    Step.Disrupt aimed = anyServer ? terms.disruptions(disrupt.fault()).get(0) : disrupt;
    return new Promise(name, witnessed, draft -> aim(draft, aimed))
        .declinedIf(
            run -> run.hadStaleRead() && run.scenario().steps().stream().anyMatch(alike),
            "after it, no read showed what had been written before");
  }

  private boolean spans(ObservedRun run, int at, Step.Disrupt disrupt, ObservedRun.Sighting seen) {
    Call read = seen.read();
    if (run.position(read) < at || mayLose(disrupt.fault())) {
      return run.position(read) > at;
    }
    // A write of its own would oblige even a reader that is blind to all else.
    Predicate<Call> ownWrite =
        call -> call.type().writes() && call.client() == read.client() && run.position(call) > at;
    return run.position(seen.write()) < at
        && (disrupt.fault() != Fault.UPGRADE_EMBEDDER || read.type().takes(Argument.QUERY))
        && (disrupt.client() == null || seen.write().client() != read.client())
        && run.calls().stream().noneMatch(ownWrite.and(run.before(read)));
  }

  private void aim(ScenarioDraft draft, Step.Disrupt disrupt) {
    draft.call(draft.write()).add(disrupt);
    if (mayLose(disrupt.fault())) {
      draft.call(draft.write());
    }
    if (disrupt.client() != null) {
      draft.readOn(disrupt.client());
    }
    // Without a deadline, nothing else gives a new instance time to see what an old one wrote.
    boolean weak = terms.contract().visibility().isWeak();
    if (draft.attempt() > 0 && weak && terms.clock() == ScenarioTerms.ClockMoves.FREE) {
      Contract.Expiry expiry = terms.contract().expiry();
      draft.advance(expiry == null ? Duration.ofHours(1) : expiry.ttl().dividedBy(2));
    }
  }

  private static Promise onRequest(Fault fault) {
    return new Promise(
        Words.of(fault),
        run ->
            positions(run, step -> run.wasStruck(step, fault))
                .anyMatch(at -> run.kept(seen -> run.position(seen.read()) > at)),
        draft -> {
          draft.call(draft.write());
          // A layer may put its writes off, or serve its reads from a cache.
          Operation target = draft.attempt() % 2 == 0 ? draft.write() : draft.read(draft.alice());
          draft.add(draft.invoke(0, target).withStrike(new Step.Strike(fault, 1)));
          draft.call(draft.write());
        });
  }

  private static IntStream positions(ObservedRun run, Predicate<Step> wanted) {
    List<Step> steps = run.scenario().steps();
    return IntStream.range(0, steps.size()).filter(at -> wanted.test(steps.get(at)));
  }
}
