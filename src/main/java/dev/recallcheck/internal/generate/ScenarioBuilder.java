package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.generate.IdPairs.Pair;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Mode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Puts one scenario together, along the lines of its theme. */
final class ScenarioBuilder {
  private static final int MOST_THREADS = 16;
  private static final int MOST_PROCESSES = 4;

  /** Enough moves for nearly any call. Those that it has no use for are skipped. */
  private static final int WHOLE_CALL = 12;

  private final Chance chance;
  private final ScenarioTerms terms;
  private final int index;
  private final Theme theme;
  private final IdPairs idPairs;
  private final OperationMix mix;
  private final FaultMix faults;
  private final Workload workload;
  private final int clients;
  private final List<Step> steps = new ArrayList<>();
  private final Workload.Source source;
  private int ids;
  private int newIds;

  /** The index sets the theme and the size: the first scenarios are the smallest. */
  ScenarioBuilder(Chance chance, ScenarioTerms terms, int index) {
    this.chance = chance;
    this.terms = terms;
    this.index = index;
    Memory memory = terms.contract().memory();
    this.source = memory.part(Workload.Source.class);
    this.theme = Theme.of(index, terms);
    this.idPairs = IdPairs.draw(chance, memory, terms.profile(), theme);
    this.mix = new OperationMix(chance, terms.profile());
    this.faults = new FaultMix(chance, terms, theme, steps);
    this.clients = !theme.races() && chance.percent(60) ? 1 : chance.percent(80) ? 2 : 3;
    // A put that a fault hit is only found again by its text, where the store chooses the ids.
    boolean mayRepeat = !terms.contract().storeChoosesIds() || !faults.hasStrikes();
    Payloads payloads = new Payloads(chance, terms.profile(), idPairs, theme, mayRepeat);
    this.workload =
        source.start().apply(new Workload.Draws(chance, terms, theme, idPairs, payloads, index));
  }

  Scenario compose() {
    int rounds = chance.between(2, Math.min(3 + index / 6, chance.percent(8) ? 20 : 7));
    switch (theme) {
      case SWARM -> swarm(2 * rounds, 0);
      case MIXED -> swarm(rounds, 40);
      case NEIGHBOURS -> idPairs.groups().forEach(this::neighbours);
      case REWRITES -> rewrites(rounds);
      case EDGES -> edges(rounds);
      case QUERIES -> queries(rounds);
      case AGEING -> ageing(rounds);
      case STRIKES -> strikes(rounds + 1);
      case DUELS -> duels(rounds + 1);
      case EXPLORED -> duel(Mode.EXPLORED);
      case FREE -> freeRace();
    }
    return new Scenario(steps);
  }

  private void swarm(int phases, int raceChance) {
    for (int i = 0; i < phases; i++) {
      if (raceChance > 0 && (i == phases - 1 || chance.percent(raceChance))) {
        gatedRace();
      } else if (chance.percent(2)) {
        bulk(anyPair());
      } else {
        call(i == 0 && chance.percent(60) ? mix.staple() : mix.swarm(), anyPair());
      }
      faults.disrupt(Math.max(8, 100 / phases), clients);
      faults.perhapsAdvance();
    }
  }

  private void neighbours(List<Pair> group) {
    chance.shuffled(group).forEach(pair -> call(mix.staple(), pair));
    // The last of a family is the one that may act as a pattern for the others.
    for (int at = group.size() - 1; at >= 0; at--) {
      Pair changed = group.get(at);
      call(chance.percent(55) ? mix.write(Trait.CLEARS) : mix.write(), changed);
      call(mix.overview(), group.get(at == 0 ? 1 : 0));
      if (at > 0 && chance.percent(50)) {
        call(mix.staple(), changed);
      }
    }
    // What was stored under an odd id must be open to every other write too.
    Pair oddest = group.get(group.size() - 1);
    if (chance.percent(25)) {
      for (OperationType type : mix.changes()) {
        call(mix.staple(), oddest);
        call(type, oddest);
      }
    }
  }

  private void rewrites(int rounds) {
    idPairs.pairs().forEach(pair -> call(mix.staple(), pair));
    for (int i = 0; i < rounds; i++) {
      Pair pair = anyPair();
      call(chance.percent(65) ? mix.edit().orElse(mix.staple()) : mix.write(), pair);
      faults.disrupt(i == rounds - 1 ? 100 : 20, clients);
      call(chance.percent(60) ? mix.overview() : mix.read(), pair);
    }
    // The closing reads then meet new instances, at no cost of time.
    faults.reopen();
  }

  private void edges(int rounds) {
    Pair pair = anyPair();
    for (int i = chance.between(0, 2); i > 0; i--) {
      call(mix.staple(), pair);
    }
    // The many may crowd out another user's few.
    Pair neighbour = new Pair("bob", pair.id());
    boolean crowded = chance.percent(50);
    if (crowded) {
      call(mix.staple(), neighbour);
    }
    bulk(pair);
    if (crowded) {
      call(mix.query(), neighbour);
    }
    call(mix.overview(), pair);
    if (chance.percent(30)) {
      // An item is removed between two pages of a read.
      Invoke read = invoke(0, mix.overview(), pair);
      List<Invoke> invokes = List.of(read, invoke(1, mix.write(Trait.EVICTS), pair));
      race(Mode.GATED, invokes, holding(read, chance.between(1, 2), invokes));
    }
    for (int i = 0; i <= rounds; i++) {
      call(chance.percent(75) ? mix.staple() : mix.write(), pair);
      call(chance.percent(75) ? mix.overview() : mix.query(), pair);
    }
    if (chance.percent(50)) {
      call(mix.write(Trait.CLEARS), pair);
    }
  }

  private void queries(int rounds) {
    for (int i = 0; i < rounds + 1; i++) {
      call(i < 2 || chance.percent(70) ? mix.staple() : mix.write(), anyPair());
    }
    for (int i = 0; i < 2 * rounds + 2; i++) {
      call(mix.query(), anyPair());
    }
    faults.disrupt(100, clients);
  }

  private void ageing(int rounds) {
    call(mix.staple(), anyPair());
    for (int i = 0; i <= rounds; i++) {
      faults.advance();
      Pair pair = anyPair();
      if (chance.percent(85)) {
        call(mix.overview(), pair);
      }
      if (chance.percent(80)) {
        call(chance.percent(70) ? mix.staple() : writeOrRead(70), pair);
      }
      faults.disrupt(25, clients);
    }
    faults.advance();
    call(mix.overview(), anyPair());
    faults.expireAll();
  }

  /** Each scope's last write stays its last, so that what a fault left half done is not mended. */
  private void strikes(int rounds) {
    for (int i = 0; i < rounds; i++) {
      Pair pair = idPairs.pairs().get(i % idPairs.pairs().size());
      if (chance.percent(35)) {
        steps.add(invoke(anyClient(), mix.staple(), pair));
        call(mix.write(), pair);
      } else {
        call(mix.staple(), pair);
      }
      call(mix.overview(), pair);
    }
    if (chance.percent(70)) {
      faults.expireAll();
    }
  }

  private void duels(int count) {
    for (int i = 0; i < count; i++) {
      duel(Mode.GATED);
      if (chance.percent(35)) {
        overtake();
      }
    }
  }

  /**
   * Two calls pass one that is under way. They may bring back the version that it read, or the
   * first may fail and undo a guard that was not its own.
   */
  private void overtake() {
    Pair pair = unused();
    steps.add(invoke(0, mix.staple(), pair));
    OperationType held = chance.percent(65) ? mix.staple() : mix.contested();
    OperationType first =
        chance.percent(45)
            ? mix.write(Trait.CLEARS)
            : chance.percent(70) ? mix.write() : mix.overview();
    List<Invoke> invokes =
        List.of(
            faults.strike(invoke(0, held, pair)),
            faults.strike(invoke(1, first, pair), 70),
            invoke(1, mix.staple(), pair));
    int moves = chance.between(1, terms.profile().requests().getOrDefault(held, 1) - 1);
    race(Mode.GATED, invokes, holding(invokes.get(0), moves, invokes));
    call(mix.overview(), pair);
  }

  private void duel(Mode mode) {
    OperationType first = chance.percent(65) ? mix.staple() : mix.contested();
    boolean adds = first == mix.staple();
    // A first write often takes a path of its own. The other writes need something to act on.
    boolean fresh = chance.percent(adds ? 45 : 10);
    Pair pair = fresh ? unused() : anyPair();
    if (!fresh && chance.percent(adds ? 70 : 90)) {
      call(mix.staple(), pair);
    }
    Pair second =
        chance.percent(adds ? source.sameIdChance() : 85) ? pair : fresh ? unused() : anyPair();
    OperationType other = chance.percent(40) ? mix.staple() : writeOrRead(75);
    // An unguarded write shows best beside itself, which two draws would seldom give.
    OperationType rival = !adds && chance.percent(40) ? first : other;
    boolean splits = chance.percent(rival.writes() ? 20 : 60);
    List<Invoke> invokes = new ArrayList<>();
    // A long write is atomic too, and a layer may send it in parts.
    int count =
        adds && first.has(Trait.MANY_ITEMS) && chance.percent(8) ? Workload.PAST_USUAL_PAGES : 1;
    invokes.add(invoke(0, first, pair).withCount(count).withSplit(splits && chance.percent(40)));
    invokes.add(invoke(1, rival, second).withSplit(splits));
    if (clients > 2 && chance.percent(50)) {
      invokes.add(invoke(2, mix.swarm(), pair));
    }
    if (mode == Mode.EXPLORED) {
      race(mode, invokes, List.of());
    } else {
      race(mode, invokes.stream().map(faults::strike).toList(), anySchedule(invokes));
      call(mix.overview(), pair);
    }
  }

  private void gatedRace() {
    boolean splits = chance.percent(35);
    List<Invoke> invokes = new ArrayList<>();
    for (int client = 0; client < clients; client++) {
      for (int i = chance.pick(List.of(1, 1, 2, 3)); i > 0; i--) {
        Invoke invoke = invoke(client, mix.swarm(), anyPair());
        invokes.add(faults.strike(invoke.withSplit(splits && chance.percent(60))));
      }
    }
    race(Mode.GATED, invokes, anySchedule(invokes));
  }

  private void race(Mode mode, List<Invoke> invokes, List<Integer> schedule) {
    if (terms.gated()) {
      steps.addAll(Scenario.race(mode, invokes, schedule));
    } else {
      List<Invoke> whole = invokes.stream().map(invoke -> invoke.withSplit(false)).toList();
      steps.addAll(Scenario.race(Mode.FREE, whole, List.of()));
    }
  }

  /** Uniform, sticky, or a few moves of one call and then all of the others. */
  private List<Integer> anySchedule(List<Invoke> invokes) {
    Invoke current = chance.pick(invokes);
    if (chance.percent(40)) {
      return holding(current, chance.pick(List.of(1, 1, 1, 2, 2, 3)), chance.shuffled(invokes));
    }
    List<Integer> schedule = new ArrayList<>();
    int stickiness = chance.percent(30) ? 60 : 0;
    for (int i = invokes.size() * invokes.size() * 4; i > 0; i--) {
      current = chance.percent(stickiness) ? current : chance.pick(invokes);
      schedule.add(current.id());
    }
    return schedule;
  }

  /** One call is held after some moves, while the others run from start to end in turn. */
  private static List<Integer> holding(Invoke held, int moves, List<Invoke> invokes) {
    List<Integer> schedule = new ArrayList<>(Collections.nCopies(moves, held.id()));
    for (Invoke other : invokes) {
      schedule.addAll(Collections.nCopies(other.id() == held.id() ? 0 : WHOLE_CALL, other.id()));
    }
    return schedule;
  }

  private void freeRace() {
    swarm(chance.between(0, 2), 0);
    int threads = Math.min(chance.pick(List.of(2, 3, 4, 6, 8, 12, MOST_THREADS)), 3 + index / 6);
    threads = terms.processEach() ? Math.min(threads, MOST_PROCESSES) : threads;
    int each = chance.between(1, threads > 8 ? 2 : 4);
    List<Invoke> invokes = new ArrayList<>();
    for (int i = 0; i < threads * each; i++) {
      invokes.add(invoke(i % threads, mix.swarm(), anyPair()));
    }
    race(Mode.FREE, invokes, List.of());
  }

  private void call(OperationType type, Pair pair) {
    Invoke invoke = faults.strike(invoke(anyClient(), type, pair));
    Operation whole = invoke.operation();
    List<Operation> turns = invoke.strike() == null ? workload.inTurns(whole) : List.of(whole);
    steps.add(invoke.withOperation(turns.get(0)));
    turns.stream().skip(1).forEach(later -> steps.add(new Invoke(++ids, anyClient(), later)));
  }

  private void bulk(Pair pair) {
    steps.add(faults.strike(workload.bulk(++ids, pair).withClient(anyClient())));
  }

  private Invoke invoke(int client, OperationType type, Pair pair) {
    return new Invoke(++ids, client, workload.single(type, pair));
  }

  private OperationType writeOrRead(int writeChance) {
    return chance.percent(writeChance) ? mix.write() : mix.read();
  }

  private int anyClient() {
    return chance.between(0, clients - 1);
  }

  private Pair unused() {
    return new Pair(idPairs.users().get(0), "new" + ++newIds);
  }

  private Pair anyPair() {
    return chance.pick(idPairs.pairs());
  }
}
