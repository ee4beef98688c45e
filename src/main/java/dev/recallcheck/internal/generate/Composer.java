package dev.recallcheck.internal.generate;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Mode;
import java.util.ArrayList;
import java.util.List;

/** Puts one scenario together, along the lines of its theme. */
final class Composer {
  private static final int MOST_THREADS = 16;

  private static final int MOST_PROCESSES = 4;

  private final Dice dice;
  private final Terms terms;
  private final int index;
  private final Theme theme;
  private final Cast cast;
  private final Menu menu;
  private final Mishaps mishaps;
  private final Workload workload;
  private final int clients;
  private final List<Step> steps = new ArrayList<>();
  private final int sameIdChance;
  private int ids;
  private int newIds;

  /** The index sets the theme and the size: the first scenarios are the smallest. */
  Composer(Dice dice, Terms terms, int index) {
    Contract contract = terms.contract();
    Profile profile = terms.profile();
    this.dice = dice;
    this.terms = terms;
    this.index = index;
    // A user's records often share state, such as a counter; conversations seldom do.
    this.sameIdChance = contract.memory() == Memory.CONVERSATION ? 85 : 55;
    this.theme = Theme.of(index, terms);
    this.cast = Cast.draw(dice, contract.memory(), profile, theme);
    this.menu = new Menu(dice, contract.memory(), profile);
    this.mishaps = new Mishaps(dice, terms, theme);
    this.clients = !theme.races() && dice.percent(60) ? 1 : dice.percent(80) ? 2 : 3;
    // A put that a fault hit is only found again by its text, where the store chooses the ids.
    boolean mayRepeat = contract.records().ids() == Contract.Ids.CALLER || !mishaps.hasStrikes();
    Payloads payloads = new Payloads(dice, profile, cast, theme, mayRepeat);
    this.workload =
        contract.memory() == Memory.CONVERSATION
            ? new ConversationWorkload(dice, terms, payloads, theme, index)
            : new LongTermWorkload(dice, terms, cast, payloads, theme, index);
  }

  Scenario compose() {
    int rounds = dice.between(2, Math.min(3 + index / 6, dice.percent(8) ? 20 : 7));
    switch (theme) {
      case SWARM -> swarm(2 * rounds, 0);
      case MIXED -> swarm(rounds, 40);
      case NEIGHBOURS -> cast.groups().forEach(this::neighbours);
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
      if (raceChance > 0 && (i == phases - 1 || dice.percent(raceChance))) {
        gatedRace();
      } else if (dice.percent(2)) {
        bulk(anyPair());
      } else {
        call(i == 0 && dice.percent(60) ? menu.staple() : menu.swarm(), anyPair());
      }
      steps.addAll(mishaps.disruption(Math.max(8, 100 / phases), clients));
      steps.addAll(mishaps.occasionalAdvance());
    }
  }

  private void neighbours(List<List<String>> group) {
    dice.shuffled(group).forEach(pair -> call(menu.staple(), pair));
    // The last of a family is the one that may act as a pattern for the others.
    for (int at = group.size() - 1; at >= 0; at--) {
      List<String> changed = group.get(at);
      call(dice.percent(55) ? menu.sweep() : menu.write(), changed);
      List<String> other = group.get(at == 0 ? 1 : 0);
      call(menu.overview(), other);
      if (at > 0 && dice.percent(50)) {
        call(menu.staple(), changed);
      }
    }
    // What was stored under an odd id must be open to every other write too.
    List<String> oddest = group.get(group.size() - 1);
    if (dice.percent(25)) {
      for (OperationType kind : menu.changes()) {
        call(menu.staple(), oddest);
        call(kind, oddest);
      }
    }
  }

  private void rewrites(int rounds) {
    cast.pairs().forEach(pair -> call(menu.staple(), pair));
    for (int i = 0; i < rounds; i++) {
      List<String> pair = anyPair();
      call(dice.percent(65) ? menu.rewrite() : menu.write(), pair);
      steps.addAll(mishaps.disruption(i == rounds - 1 ? 100 : 20, clients));
      call(dice.percent(60) ? menu.overview() : menu.read(), pair);
    }
    // The closing reads then meet new instances, at no cost of time.
    steps.addAll(mishaps.reopening());
  }

  private void edges(int rounds) {
    List<String> pair = anyPair();
    for (int i = dice.between(0, 2); i > 0; i--) {
      call(menu.staple(), pair);
    }
    // The many may crowd out another user's few.
    List<String> neighbour = List.of("bob", pair.get(1));
    boolean crowded = dice.percent(50);
    if (crowded) {
      call(menu.staple(), neighbour);
    }
    bulk(pair);
    if (crowded) {
      call(menu.query(), neighbour);
    }
    call(menu.overview(), pair);
    if (dice.percent(30)) {
      removalBetweenPages(pair);
    }
    for (int i = 0; i <= rounds; i++) {
      call(dice.percent(75) ? menu.staple() : menu.write(), pair);
      call(dice.percent(75) ? menu.overview() : menu.query(), pair);
    }
    if (dice.percent(50)) {
      call(menu.sweep(), pair);
    }
  }

  private void removalBetweenPages(List<String> pair) {
    Invoke read = invoke(0, menu.overview(), pair);
    List<Invoke> invokes = List.of(read, invoke(1, menu.removal(), pair));
    race(Mode.GATED, invokes, Schedules.holding(read, dice.between(1, 2), invokes));
  }

  private void queries(int rounds) {
    for (int i = 0; i < rounds + 1; i++) {
      call(i < 2 || dice.percent(70) ? menu.staple() : menu.write(), anyPair());
    }
    for (int i = 0; i < 2 * rounds + 2; i++) {
      call(menu.query(), anyPair());
    }
    steps.addAll(mishaps.disruption(100, clients));
  }

  private void ageing(int rounds) {
    call(menu.staple(), anyPair());
    for (int i = 0; i <= rounds; i++) {
      steps.addAll(mishaps.advance());
      List<String> pair = anyPair();
      if (dice.percent(85)) {
        call(menu.overview(), pair);
      }
      if (dice.percent(80)) {
        call(
            dice.percent(70) ? menu.staple() : dice.percent(70) ? menu.write() : menu.read(), pair);
      }
      steps.addAll(mishaps.disruption(25, clients));
    }
    steps.addAll(mishaps.advance());
    call(menu.overview(), anyPair());
    steps.addAll(mishaps.expireAll());
  }

  /** Each scope's last write stays its last, so that what a fault left half done is not mended. */
  private void strikes(int rounds) {
    for (int i = 0; i < rounds; i++) {
      List<String> pair = cast.pairs().get(i % cast.pairs().size());
      if (dice.percent(35)) {
        steps.add(invoke(anyClient(), menu.staple(), pair));
        call(menu.write(), pair);
      } else {
        call(menu.staple(), pair);
      }
      call(menu.overview(), pair);
    }
    steps.addAll(dice.percent(70) ? mishaps.expireAll() : List.of());
  }

  private void duels(int count) {
    for (int i = 0; i < count; i++) {
      duel(Mode.GATED);
      if (dice.percent(35)) {
        overtake();
      }
    }
  }

  /**
   * Two calls pass one that is under way. They may bring back the version that it read, or the
   * first may fail and undo a guard that was not its own.
   */
  private void overtake() {
    List<String> pair = unused();
    steps.add(invoke(0, menu.staple(), pair));
    OperationType held = dice.percent(65) ? menu.staple() : menu.contested();
    OperationType first =
        dice.percent(45) ? menu.sweep() : dice.percent(70) ? menu.write() : menu.overview();
    List<Invoke> invokes =
        List.of(
            mishaps.strike(invoke(0, held, pair)),
            mishaps.strike(invoke(1, first, pair), 70),
            invoke(1, menu.staple(), pair));
    int moves = dice.between(1, terms.profile().requests().getOrDefault(held, 1) - 1);
    race(Mode.GATED, invokes, Schedules.holding(invokes.get(0), moves, invokes));
    call(menu.overview(), pair);
  }

  private void duel(Mode mode) {
    OperationType first = dice.percent(65) ? menu.staple() : menu.contested();
    boolean adds = first == menu.staple();
    // A first write often takes a path of its own. The other writes need something to act on.
    boolean fresh = dice.percent(adds ? 45 : 10);
    List<String> pair = fresh ? unused() : anyPair();
    if (!fresh && dice.percent(adds ? 70 : 90)) {
      call(menu.staple(), pair);
    }
    List<String> second =
        dice.percent(adds ? sameIdChance : 85) ? pair : fresh ? unused() : anyPair();
    OperationType other =
        dice.percent(40) ? menu.staple() : dice.percent(75) ? menu.write() : menu.read();
    // An unguarded write shows best beside itself, which two draws would seldom give.
    OperationType rival = !adds && dice.percent(40) ? first : other;
    boolean splits = dice.percent(rival.writes() ? 20 : 60);
    List<Invoke> invokes = new ArrayList<>();
    // A long append is atomic too, and a layer may send it in parts.
    int count = first == OperationType.APPEND && dice.percent(8) ? Workload.PAST_USUAL_PAGES : 1;
    invokes.add(invoke(0, first, pair).withCount(count).withSplit(splits && dice.percent(40)));
    invokes.add(invoke(1, rival, second).withSplit(splits));
    if (clients > 2 && dice.percent(50)) {
      invokes.add(invoke(2, menu.swarm(), pair));
    }
    if (mode == Mode.EXPLORED) {
      race(mode, invokes, List.of());
    } else {
      race(mode, invokes.stream().map(mishaps::strike).toList(), Schedules.any(dice, invokes));
      call(menu.overview(), pair);
    }
  }

  private void gatedRace() {
    boolean splits = dice.percent(35);
    List<Invoke> invokes = new ArrayList<>();
    for (int client = 0; client < clients; client++) {
      for (int i = dice.pick(List.of(1, 1, 2, 3)); i > 0; i--) {
        Invoke invoke = invoke(client, menu.swarm(), anyPair());
        invokes.add(mishaps.strike(invoke.withSplit(splits && dice.percent(60))));
      }
    }
    race(Mode.GATED, invokes, Schedules.any(dice, invokes));
  }

  private void race(Mode mode, List<Invoke> invokes, List<Integer> schedule) {
    steps.addAll(
        terms.gated()
            ? Scenario.race(mode, invokes, schedule)
            : Scenario.race(
                Mode.FREE, invokes.stream().map(i -> i.withSplit(false)).toList(), List.of()));
  }

  private void freeRace() {
    swarm(dice.between(0, 2), 0);
    int threads = Math.min(dice.pick(List.of(2, 3, 4, 6, 8, 12, MOST_THREADS)), 3 + index / 6);
    threads = terms.processEach() ? Math.min(threads, MOST_PROCESSES) : threads;
    int each = dice.between(1, threads > 8 ? 2 : 4);
    List<Invoke> invokes = new ArrayList<>();
    for (int i = 0; i < threads * each; i++) {
      invokes.add(invoke(i % threads, menu.swarm(), anyPair()));
    }
    race(Mode.FREE, invokes, List.of());
  }

  private void call(OperationType kind, List<String> pair) {
    Invoke invoke = mishaps.strike(invoke(anyClient(), kind, pair));
    List<Message> messages = invoke.operation().messages();
    // An agent stores a tool call, runs the tool, and only then stores the result.
    if (kind == OperationType.APPEND
        && invoke.strike() == null
        && !messages.get(0).toolCalls().isEmpty()
        && dice.percent(50)) {
      Caller caller = invoke.operation().caller();
      steps.add(invoke.withOperation(new Operation.Append(caller, messages.subList(0, 1))));
      List<Message> rest = messages.subList(1, messages.size());
      steps.add(new Invoke(++ids, anyClient(), new Operation.Append(caller, rest)));
    } else {
      steps.add(invoke);
    }
  }

  private void bulk(List<String> pair) {
    Workload.Draw draw = workload.bulk(pair);
    steps.add(
        mishaps.strike(new Invoke(++ids, anyClient(), draw.operation()).withCount(draw.count())));
  }

  private Invoke invoke(int client, OperationType kind, List<String> pair) {
    return new Invoke(++ids, client, workload.single(kind, pair));
  }

  private int anyClient() {
    return dice.between(0, clients - 1);
  }

  private List<String> unused() {
    return List.of(cast.users().get(0), "new" + ++newIds);
  }

  private List<String> anyPair() {
    return dice.pick(cast.pairs());
  }
}
