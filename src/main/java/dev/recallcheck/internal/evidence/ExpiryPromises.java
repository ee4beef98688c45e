package dev.recallcheck.internal.evidence;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/**
 * That data lives until its deadline and no longer, and what starts its life anew.
 *
 * @param alive the longest clock move that data surely outlives
 * @param gone the shortest one after which it is surely gone
 */
record ExpiryPromises(ScenarioTerms terms, Contract.Expiry expiry, Duration alive, Duration gone) {
  /** How close to a deadline a read must be to count as just before or just after it. */
  private static final Duration NEAR = Duration.ofSeconds(5);

  /** With more steps than this to pass one deadline, refreshing is too fine to test. */
  private static final int MOST_STEPS = 40;

  static List<Promise> of(ScenarioTerms terms) {
    if (terms.clock() == ScenarioTerms.ClockMoves.IMPOSSIBLE) {
      return List.of();
    }
    Contract.Expiry expiry = terms.contract().expiry();
    List<Promise> all = new ArrayList<>();
    if (expiry == null) {
      Predicate<ObservedRun> old =
          run -> run.kept(seen -> age(seen.write(), seen.read()) >= Lifetime.LONG.toMillis());
      all.add(
          new Promise("no-expiry", old, draft -> draft.call(draft.write()).advance(Lifetime.LONG)));
    } else {
      Duration alive = Lifetime.surelyAlive(expiry);
      all.addAll(new ExpiryPromises(terms, expiry, alive, Lifetime.surelyGone(expiry)).list());
    }
    if (terms.profile().has(Feature.CLOCK)) {
      Promise first = all.get(0);
      all.add(new Promise(Words.of(Feature.CLOCK), first.witnessed(), first.aim()));
    }
    return all;
  }

  private static long age(Call write, Call read) {
    return read.start().clock() - write.start().clock();
  }

  private List<Promise> list() {
    Contract contract = terms.contract();
    // The closing reads may move the clock on by the deadline for stale reads.
    Duration lag = contract.visibility().lag();
    Duration longer = expiry.ttl().plus(gone.minus(alive)).plus(NEAR).plus(lag);
    List<Promise> all = new ArrayList<>();
    all.add(unlike("ttl", longer, expiry.refreshOn()));
    all.add(new Promise("before-ttl", this::keptToTheEnd, this::aim));
    boolean whole = !contract.memory().identifiesItems();
    // Whether any other call refreshes an item is accepted either way, so none can be a witness.
    if (whole || edit().isPresent()) {
      all.add(refresh(Contract.Access.WRITE));
    }
    if ((whole || readById().isPresent()) && !contract.visibility().isWeak()) {
      all.add(refresh(Contract.Access.READ));
    }
    return all;
  }

  /** The witness tells the contract from one with this life in the place of its own. */
  private Promise unlike(String name, Duration ttl, Set<Contract.Access> refreshOn) {
    Contract other = terms.contract().with(new Contract.Expiry(ttl, expiry.slack(), refreshOn));
    return new Promise(name, run -> run.scenario().movesClock() && run.rulesOut(other), this::aim);
  }

  private boolean keptToTheEnd(ObservedRun run) {
    long least = Math.max(alive.minus(NEAR).toMillis(), alive.toMillis() / 2);
    return run.kept(
        seen ->
            age(seen.write(), seen.read()) >= least
                && run.calls().stream()
                    .filter(run.before(seen.read()))
                    .filter(call -> expiry.refreshOn().contains(access(call)))
                    .allMatch(refresh -> age(refresh, seen.read()) >= least));
  }

  private static Contract.Access access(Call call) {
    return call.type().writes() ? Contract.Access.WRITE : Contract.Access.READ;
  }

  /** The witness tells the contract from the one that says the opposite of this access. */
  private Promise refresh(Contract.Access access) {
    Set<Contract.Access> others = Promises.toggled(expiry.refreshOn(), access);
    // Where the margins are as wide as the life itself, both may be legal at every moment.
    return unlike("refresh-on-" + Words.of(access), expiry.ttl(), others)
        .optionalIf(alive.multipliedBy(2).compareTo(gone.plus(NEAR)) <= 0);
  }

  /**
   * One scenario serves them all, since its moves may have to be waited out. Alice is left alone,
   * bob is read just before the deadline, and carol and dave are written and read on the way.
   */
  private void aim(ScenarioDraft draft) {
    // A slow machine needs more room before the deadline.
    Duration room = Collections.min(List.of(Duration.ofSeconds(1), alive.dividedBy(8)));
    long end = alive.minus(room.multipliedBy(draft.attempt())).toMillis();
    long step = Math.max(end * 3 / 5, gone.toMillis() / MOST_STEPS + 1);
    List<Long> touches =
        LongStream.iterate(step, at -> at < gone.toMillis(), at -> at + step).boxed().toList();
    Set<Long> stops = new TreeSet<>(touches);
    stops.add(end);
    for (String user : List.of("alice", "carol", "dave", "bob")) {
      draft.store(draft.caller(user), draft.token(), Map.of());
    }
    Operation lastLook = draft.read(draft.caller("bob"));
    long now = 0;
    for (long stop : stops) {
      draft.advance(Duration.ofMillis(stop - now));
      now = stop;
      if (now == end) {
        draft.call(lastLook);
      }
      if (touches.contains(now)) {
        touch(draft);
      }
    }
    draft.advance(gone.minusMillis(now));
  }

  private void touch(ScenarioDraft draft) {
    Caller carol = draft.caller("carol");
    Caller dave = draft.caller("dave");
    String text = draft.token();
    Operation write = terms.contract().memory().write(carol, "r1", text, Map.of());
    Example example = Example.of(carol, "r1", text, () -> text);
    draft.call(edit().map(type -> type.example(example)).orElse(write));
    draft.call(
        readById().map(type -> type.by(dave).with(Argument.ID, "r1")).orElse(draft.read(dave)));
  }

  private Optional<OperationType> edit() {
    return terms.profile().offering(type -> type.has(Trait.EDITS));
  }

  private Optional<OperationType> readById() {
    return terms.profile().offering(type -> !type.writes() && type.takes(Argument.ID));
  }
}
