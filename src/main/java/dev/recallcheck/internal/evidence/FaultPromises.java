package dev.recallcheck.internal.evidence;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.generate.Terms;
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
final class FaultPromises {
  private final Terms terms;
  private final Contract contract;

  private FaultPromises(Terms terms) {
    this.terms = terms;
    this.contract = terms.contract();
  }

  static List<Promise> of(Terms terms) {
    return new FaultPromises(terms).list();
  }

  private List<Promise> list() {
    List<Promise> all = new ArrayList<>();
    Stream.of(Fault.KILL, Fault.RESTART)
        .filter(fault -> terms.faults().contains(fault) && !mayLose(fault))
        .findFirst()
        .ifPresent(worst -> all.add(between("durability", new Step.Disrupt(worst, null))));
    for (Fault fault : Fault.values()) {
      if (terms.faults().contains(fault)) {
        all.add(
            fault.hitsRequest()
                ? onRequest(fault)
                : between(Words.of(fault), new Step.Disrupt(fault, null)));
      }
    }
    if (terms.faults().contains(Fault.UPGRADE_LAYER)
        && contract.upgrades().contains(Contract.Upgrade.ROLLING)) {
      all.add(between("rolling", new Step.Disrupt(Fault.UPGRADE_LAYER, 1)));
    }
    return all;
  }

  /** Without a gate the store lives in the layer, and a reopen restarts it. */
  private boolean mayLose(Fault fault) {
    boolean stops = fault.stopsServer() || (fault == Fault.REOPEN && !terms.gated());
    return switch (contract.durability()) {
      case KILL -> false;
      case RESTART -> fault == Fault.KILL;
      case NONE -> stops;
    };
  }

  /** The witness is data from before the fault, or from after it if that may be lost. */
  private Promise between(String name, Step.Disrupt disrupt) {
    Fault fault = disrupt.fault();
    Predicate<Step> alike =
        step ->
            step instanceof Step.Disrupt other
                && other.fault() == fault
                && (other.client() == null) == (disrupt.client() == null);
    return new Promise(
            name,
            run ->
                positions(run, alike)
                    .anyMatch(at -> run.kept(seen -> spans(run, at, disrupt, seen))),
            draft -> {
              Caller alice = draft.alice();
              draft.call(draft.write(alice)).add(disrupt);
              if (mayLose(fault)) {
                draft.call(draft.write(alice));
              }
              if (disrupt.client() != null) {
                draft.add(draft.invoke(disrupt.client(), draft.read(alice)));
              }
              letCatchUp(draft);
            })
        .declinedIf(
            run -> run.hadStaleRead() && positions(run, alike).findAny().isPresent(),
            "after it, no read showed what had been written before");
  }

  private boolean spans(Observed run, int at, Step.Disrupt disrupt, Observed.Sighting seen) {
    Call read = seen.read();
    if (run.position(read) < at || mayLose(disrupt.fault())) {
      return run.position(read) > at;
    }
    // A write of its own would oblige even a reader that is blind to all else.
    Predicate<Call> ownWrite =
        call ->
            call.type().writes()
                && call.client() == read.client()
                && run.position(call) > at
                && call.before(read)
                && run.sameScope(call, read);
    return run.position(seen.write()) < at
        && (disrupt.fault() != Fault.UPGRADE_EMBEDDER || read.type().takes(Argument.QUERY))
        && (disrupt.client() == null || seen.write().client() != read.client())
        && run.calls().stream().noneMatch(ownWrite);
  }

  /** Without a deadline, nothing else gives a new instance time to see what an old one wrote. */
  private void letCatchUp(Draft draft) {
    if (draft.attempt() > 0
        && !contract.visibility().reads().isEmpty()
        && terms.clock() == Terms.ClockMoves.FREE) {
      Contract.Expiry expiry = contract.expiry();
      draft.advance(expiry == null ? Duration.ofHours(1) : expiry.ttl().dividedBy(2));
    }
  }

  private Promise onRequest(Fault fault) {
    return new Promise(
        Words.of(fault),
        run ->
            positions(run, step -> step.invokes().stream().anyMatch(each -> hit(run, each, fault)))
                .anyMatch(at -> run.kept(seen -> run.position(seen.read()) > at)),
        draft -> {
          Caller alice = draft.alice();
          draft.call(draft.write(alice));
          // A layer may put its writes off, or serve its reads from a cache.
          Operation target = draft.attempt() % 2 == 0 ? draft.write(alice) : draft.read(alice);
          draft.add(draft.invoke(0, target).withStrike(new Step.Strike(fault, 1)));
          draft.call(draft.write(alice));
        });
  }

  private static boolean hit(Observed run, Step.Invoke invoke, Fault fault) {
    Step.Strike strike = invoke.strike();
    return strike != null && strike.fault() == fault && run.wasStruck(invoke);
  }

  private static IntStream positions(Observed run, Predicate<Step> wanted) {
    return IntStream.range(0, run.steps().size()).filter(at -> wanted.test(run.steps().get(at)));
  }
}
