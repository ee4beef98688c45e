package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Mode;
import dev.recallcheck.internal.scenario.Step.Race;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Simplifications of concurrency. */
final class Racing {
  private static final int MOST_TO_EXPLORE = 4;
  private static final int LOCK_STEP_ROUNDS = 12;
  private static final int MOST_TO_PAIR = 6;
  private static final int MOST_MOVES_TO_WARM_UP = 2;

  private Racing() {}

  private static Stream<Scenario> each(
      Scenario scenario, Function<Race, Stream<List<Step>>> change) {
    return IntStream.range(0, scenario.steps().size())
        .boxed()
        .flatMap(
            at ->
                scenario.steps().get(at) instanceof Race race
                    ? change.apply(race).map(steps -> scenario.with(at, steps))
                    : Stream.empty());
  }

  /** All races as plain steps; then each alone, or a free one under the gate. */
  static Stream<Scenario> tame(Scenario scenario) {
    return Stream.concat(Stream.of(serial(scenario, race -> true)), each(scenario, Racing::tamed));
  }

  private static Stream<List<Step>> tamed(Race race) {
    List<Invoke> byStart = byStart(race);
    List<List<Step>> tamed = new ArrayList<>(List.of(plain(byStart)));
    if (byStart.size() == 2) {
      tamed.add(plain(List.of(byStart.get(1), byStart.get(0))));
    }
    if (race.mode() == Mode.FREE) {
      List<Invoke> split = race.invokes().stream().map(i -> i.withSplit(true)).toList();
      tamed.add(Scenario.race(Mode.GATED, race.invokes(), lockStep(race.invokes())));
      tamed.add(Scenario.race(Mode.GATED, split, lockStep(split)));
      if (split.size() <= MOST_TO_EXPLORE) {
        tamed.add(Scenario.race(Mode.EXPLORED, race.invokes(), List.of()));
        tamed.add(Scenario.race(Mode.EXPLORED, split, List.of()));
      }
    }
    return tamed.stream();
  }

  /** The chosen races as plain steps. */
  static Scenario serial(Scenario scenario, Predicate<Race> chosen) {
    return new Scenario(
        scenario.steps().stream()
            .flatMap(
                step ->
                    step instanceof Race race && chosen.test(race)
                        ? plain(byStart(race)).stream()
                        : Stream.of(step))
            .toList());
  }

  /** A client's first call before the race, or its last call after it. */
  static Stream<Scenario> moveOut(Scenario scenario) {
    return each(
        scenario, race -> race.invokes().stream().flatMap(invoke -> movedOut(race, invoke)));
  }

  private static Stream<List<Step>> movedOut(Race race, Invoke invoke) {
    List<Invoke> own = sameClient(invoke, race.invokes());
    List<Invoke> others = race.invokes().stream().filter(i -> i.id() != invoke.id()).toList();
    List<Step> rest = Scenario.race(race.mode(), others, race.schedule());
    List<List<Step>> moved = new ArrayList<>();
    if (own.get(0).equals(invoke)) {
      moved.add(joined(plain(List.of(invoke)), rest));
    }
    if (own.get(own.size() - 1).equals(invoke)) {
      moved.add(joined(rest, plain(List.of(invoke))));
    }
    return moved.stream();
  }

  /**
   * Two calls of a larger race under any schedule, with the others before them. Where calls retry,
   * the schedule that was found fits no smaller race.
   */
  static Stream<Scenario> duels(Scenario scenario) {
    return each(scenario, race -> duels(race).stream());
  }

  private static List<List<Step>> duels(Race race) {
    List<Invoke> all = byStart(race);
    List<List<Step>> duels = new ArrayList<>();
    if (race.mode() != Mode.GATED || all.size() < 3 || all.size() > MOST_TO_PAIR) {
      return duels;
    }
    // The calls that start last are the likeliest to hold the one that does the harm.
    for (int second = all.size() - 1; second > 0; second--) {
      for (int first = second - 1; first >= 0; first--) {
        List<Invoke> pair = List.of(all.get(first), all.get(second));
        if (pair.get(0).client() != pair.get(1).client()) {
          List<Invoke> others = all.stream().filter(invoke -> !pair.contains(invoke)).toList();
          duels.add(joined(plain(others), Scenario.race(Mode.EXPLORED, pair, List.of())));
        }
      }
    }
    return duels;
  }

  /** A fault may only have stopped a racing call where another schedule would have held it. */
  static Stream<Scenario> withoutStrikes(Scenario scenario) {
    return scenario.races().stream()
        .flatMap(race -> race.invokes().stream())
        .filter(invoke -> invoke.strike() != null)
        .map(invoke -> explored(scenario.replacing(invoke.withStrike(null))));
  }

  /** A write with fewer items may make fewer requests, which its schedule does not fit. */
  static Stream<Scenario> withFewerItems(Scenario scenario) {
    return Stream.of(Items.single(scenario), Items.oneLess(scenario), Items.counts(scenario))
        .flatMap(Function.identity())
        .filter(fewer -> !fewer.races().equals(scenario.races()))
        .map(Racing::explored);
  }

  /** Merged moves for split ones, and one context switch less. */
  static Stream<Scenario> schedules(Scenario scenario) {
    return each(
        scenario,
        race -> {
          List<List<Step>> simpler = new ArrayList<>();
          if (race.mode() != Mode.FREE && race.invokes().stream().anyMatch(Invoke::split)) {
            List<Invoke> merged = race.invokes().stream().map(i -> i.withSplit(false)).toList();
            simpler.add(Scenario.race(Mode.EXPLORED, merged, List.of()));
          }
          List<Integer> schedule = race.schedule();
          for (int at = 1; at < schedule.size(); at++) {
            int pulled = schedule.subList(at, schedule.size()).indexOf(schedule.get(at - 1));
            if (pulled > 0) {
              simpler.add(
                  Scenario.race(
                      race.mode(), race.invokes(), pullForward(schedule, at, at + pulled)));
            }
          }
          return simpler.stream();
        });
  }

  /** Moves the run of equal entries that begins at {@code from} to {@code to}. */
  private static List<Integer> pullForward(List<Integer> schedule, int to, int from) {
    int end = from;
    while (end < schedule.size() && schedule.get(end).equals(schedule.get(from))) {
      end++;
    }
    List<Integer> changed = new ArrayList<>(schedule);
    Collections.rotate(changed.subList(to, end), end - from);
    return changed;
  }

  /**
   * Drops a client's only call before its race, and gives its first call in the race more moves. A
   * layer may make extra requests on first use, and those would use up the schedule.
   */
  static Stream<Scenario> withoutWarmUps(Scenario scenario, Predicate<Invoke> spared) {
    List<Scenario> cold = new ArrayList<>();
    List<Invoke> earlier = new ArrayList<>();
    for (int at = 0; at < scenario.steps().size(); at++) {
      Step step = scenario.steps().get(at);
      if (step instanceof Race race) {
        for (Invoke invoke : race.invokes()) {
          List<Invoke> warmUps = sameClient(invoke, earlier);
          if (warmUps.size() == 1
              && !spared.test(warmUps.get(0))
              && sameClient(invoke, race.invokes()).get(0).equals(invoke)) {
            for (Race longer : withMoreMoves(race, invoke.id())) {
              cold.add(
                  Dropping.keeping(scenario.with(at, List.of(longer)), i -> !warmUps.contains(i)));
            }
          }
        }
      }
      earlier.addAll(step.invokes());
    }
    return cold.stream();
  }

  /** One request more is one move, or two in a split call. */
  private static List<Race> withMoreMoves(Race race, int id) {
    List<Race> longer = new ArrayList<>();
    List<Integer> schedule = new ArrayList<>(race.schedule());
    while (schedule.contains(id) && longer.size() < MOST_MOVES_TO_WARM_UP) {
      schedule.add(schedule.indexOf(id), id);
      longer.add(new Race(race.mode(), race.invokes(), List.copyOf(schedule)));
    }
    return longer;
  }

  private static List<Invoke> sameClient(Invoke invoke, List<Invoke> invokes) {
    return invokes.stream().filter(other -> other.client() == invoke.client()).toList();
  }

  /**
   * The same scenario with its small gated race open to any schedule, for when its calls change.
   */
  static Scenario explored(Scenario scenario) {
    return each(
            scenario,
            race ->
                race.mode() == Mode.GATED && race.invokes().size() <= MOST_TO_EXPLORE
                    ? Stream.of(Scenario.race(Mode.EXPLORED, race.invokes(), race.schedule()))
                    : Stream.empty())
        .findFirst()
        .orElse(scenario);
  }

  /** The same scenario with the calls of each race listed as they start. */
  static Scenario inStartOrder(Scenario scenario) {
    return new Scenario(
        scenario.steps().stream()
            .map(
                step ->
                    step instanceof Race race
                        ? new Race(race.mode(), byStart(race), race.schedule())
                        : step)
            .toList());
  }

  /** Only a schedule that was followed tells the order, and that one names every call. */
  private static List<Invoke> byStart(Race race) {
    List<Invoke> invokes = new ArrayList<>(race.invokes());
    if (race.schedule().containsAll(invokes.stream().map(Invoke::id).toList())) {
      invokes.sort(Comparator.comparingInt(invoke -> race.schedule().indexOf(invoke.id())));
    }
    return invokes;
  }

  private static List<Integer> lockStep(List<Invoke> invokes) {
    return Collections.nCopies(LOCK_STEP_ROUNDS, invokes).stream()
        .flatMap(List::stream)
        .map(Invoke::id)
        .toList();
  }

  private static List<Step> plain(List<Invoke> invokes) {
    return invokes.stream().<Step>map(invoke -> invoke.withSplit(false)).toList();
  }

  private static List<Step> joined(List<Step> first, List<Step> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
