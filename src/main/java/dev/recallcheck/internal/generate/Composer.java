package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Mode;
import java.util.ArrayList;
import java.util.List;

/** Puts one scenario together from operations, races and mishaps. */
final class Composer {
  private static final int MOST_THREADS = 16;

  private enum Shape {
    SEQUENTIAL,
    /** Two or three calls, under every schedule with few preemptions. */
    DUEL,
    MIXED,
    FREE
  }

  private final Dice dice;
  private final int index;
  private final Shape shape;
  private final Mishaps mishaps;
  private final Workload workload;
  private final int clients;
  private final List<Step> steps = new ArrayList<>();
  private int ids;

  /** The index sets the size: the first scenarios are the smallest. */
  Composer(Dice dice, Terms terms, int index) {
    this.dice = dice;
    this.index = index;
    int roll = dice.between(0, 99);
    this.shape =
        roll < 55
            ? Shape.SEQUENTIAL
            : roll < 70 ? Shape.DUEL : roll < 93 ? Shape.MIXED : Shape.FREE;
    this.mishaps = new Mishaps(dice, terms);
    this.clients = dice.percent(shape == Shape.SEQUENTIAL ? 55 : 0) ? 1 : dice.percent(75) ? 2 : 3;
    Contract contract = terms.contract();
    Cast cast = Cast.draw(dice, contract.memory(), terms.profile(), shape != Shape.SEQUENTIAL);
    // A put that a fault hit is only found again by its text, where the store chooses the ids.
    boolean mayRepeat = contract.records().ids() == Contract.Ids.CALLER || !mishaps.hasFaults();
    Payloads payloads = new Payloads(dice, terms.profile(), cast, mayRepeat);
    this.workload =
        contract.memory() == Memory.CONVERSATION
            ? new ConversationWorkload(dice, contract, terms.profile(), cast, payloads, index)
            : new LongTermWorkload(dice, contract, terms.profile(), cast, payloads, index);
  }

  Scenario compose() {
    int size = dice.between(2, Math.min(5 + index / 4, dice.percent(10) ? 40 : 14));
    switch (shape) {
      case SEQUENTIAL -> phases(size, false);
      case MIXED -> phases(Math.max(2, size / 2), true);
      case DUEL -> duel();
      case FREE -> {
        phases(dice.between(0, 2), false);
        freeRace();
      }
    }
    return new Scenario(steps);
  }

  private void phases(int count, boolean races) {
    int surelyRace = races ? dice.between(0, count - 1) : -1;
    for (int i = 0; i < count; i++) {
      if (i == surelyRace || (races && dice.percent(25))) {
        gatedRace();
      } else {
        Workload.Draw draw = i == 0 && dice.percent(60) ? workload.write() : workload.next(true);
        steps.add(mishaps.strike(invoke(dice.between(0, clients - 1), draw)));
      }
      steps.addAll(mishaps.between(count - 1 - i, clients));
    }
  }

  private void duel() {
    for (int i = dice.pick(List.of(0, 1, 1, 2)); i > 0; i--) {
      steps.add(
          invoke(
              dice.between(0, 1),
              i > 1 && dice.percent(30) ? workload.next(true) : workload.write()));
    }
    List<Invoke> invokes = new ArrayList<>();
    invokes.add(invoke(0, dice.percent(50) ? workload.write() : workload.next(false)));
    invokes.add(invoke(1, workload.next(false)));
    if (dice.percent(20)) {
      invokes.add(invoke(dice.between(0, 2), workload.next(false)));
    }
    if (dice.percent(30)) {
      int at = dice.between(0, 1);
      invokes.set(at, invokes.get(at).withSplit(true));
    }
    steps.addAll(Scenario.race(Mode.EXPLORED, invokes, List.of()));
  }

  private void gatedRace() {
    boolean splits = dice.percent(35);
    List<Invoke> invokes = new ArrayList<>();
    for (int client = 0; client < clients; client++) {
      for (int i = dice.pick(List.of(1, 1, 2, 3)); i > 0; i--) {
        Invoke invoke = invoke(client, workload.next(false));
        invokes.add(mishaps.strike(invoke.withSplit(splits && dice.percent(60))));
      }
    }
    int stickiness = dice.pick(List.of(0, 0, 60));
    List<Integer> schedule = new ArrayList<>();
    int id = dice.pick(invokes).id();
    for (int i = invokes.size() * invokes.size() * 4; i > 0; i--) {
      id = dice.percent(stickiness) ? id : dice.pick(invokes).id();
      schedule.add(id);
    }
    steps.addAll(Scenario.race(Mode.GATED, invokes, schedule));
  }

  private void freeRace() {
    int threads = dice.between(2, Math.min(MOST_THREADS, 3 + index / 8));
    int each = dice.between(1, threads > 8 ? 2 : 4);
    List<Invoke> invokes = new ArrayList<>();
    for (int i = 0; i < threads * each; i++) {
      invokes.add(invoke(i % threads, workload.next(false)));
    }
    steps.addAll(Scenario.race(Mode.FREE, invokes, List.of()));
  }

  private Invoke invoke(int client, Workload.Draw draw) {
    return new Invoke(++ids, client, draw.operation()).withCount(draw.count());
  }
}
