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
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Turns a race, or as much of it as will go, into steps that run one after the other. */
public final class SerialiseRaces {
  private static final int MOST_TO_EXPLORE = 4;
  private static final int LOCK_STEP_ROUNDS = 12;

  private SerialiseRaces() {}

  /** All races as plain steps; then each alone, or a free one under the gate. */
  static Stream<Scenario> whole(Scenario scenario) {
    return Stream.concat(
        Stream.of(serial(scenario, race -> true)),
        ReplaceSteps.each(scenario, Race.class, SerialiseRaces::inFixedOrder));
  }

  private static Stream<List<Step>> inFixedOrder(Race race) {
    List<Invoke> byStart = byStart(race);
    List<List<Step>> fixed = new ArrayList<>(List.of(plain(byStart)));
    if (byStart.size() == 2) {
      fixed.add(plain(List.of(byStart.get(1), byStart.get(0))));
    }
    if (race.mode() == Mode.FREE) {
      List<Invoke> split = race.invokes().stream().map(i -> i.withSplit(true)).toList();
      List<Integer> lockStep =
          Collections.nCopies(LOCK_STEP_ROUNDS, ids(race)).stream().flatMap(List::stream).toList();
      fixed.add(Scenario.race(Mode.GATED, race.invokes(), lockStep));
      fixed.add(Scenario.race(Mode.GATED, split, lockStep));
      if (split.size() <= MOST_TO_EXPLORE) {
        fixed.add(Scenario.race(Mode.EXPLORED, race.invokes(), List.of()));
        fixed.add(Scenario.race(Mode.EXPLORED, split, List.of()));
      }
    }
    return fixed.stream();
  }

  /** The chosen races as plain steps. */
  public static Scenario serial(Scenario scenario, Predicate<Race> chosen) {
    return ReplaceSteps.all(
        scenario, Race.class, race -> chosen.test(race) ? plain(byStart(race)) : List.of(race));
  }

  static Stream<Scenario> inParts(Scenario scenario) {
    return Stream.concat(
        ReplaceSteps.each(scenario, Race.class, SerialiseRaces::oneCallLess),
        ReplaceSteps.each(scenario, Race.class, SerialiseRaces::fewerSwitches));
  }

  /** A client's first call before the race, or its last call after it. */
  static Stream<List<Step>> oneCallLess(Race race) {
    List<List<Step>> moved = new ArrayList<>();
    for (Invoke invoke : race.invokes()) {
      List<Invoke> own =
          race.invokes().stream().filter(i -> i.client() == invoke.client()).toList();
      List<Invoke> others = race.invokes().stream().filter(i -> !i.equals(invoke)).toList();
      List<Step> rest = Scenario.race(race.mode(), others, race.schedule());
      if (own.get(0).equals(invoke)) {
        moved.add(joined(plain(List.of(invoke)), rest));
      }
      if (own.get(own.size() - 1).equals(invoke)) {
        moved.add(joined(rest, plain(List.of(invoke))));
      }
    }
    return moved.stream();
  }

  /** Whole calls for split ones, and one context switch less. */
  private static Stream<List<Step>> fewerSwitches(Race race) {
    List<List<Step>> simpler = new ArrayList<>();
    if (race.mode() != Mode.FREE && race.invokes().stream().anyMatch(Invoke::split)) {
      List<Invoke> whole = race.invokes().stream().map(i -> i.withSplit(false)).toList();
      simpler.add(Scenario.race(Mode.EXPLORED, whole, List.of()));
    }
    List<Integer> schedule = race.schedule();
    for (int at = 1; at < schedule.size(); at++) {
      int distance = schedule.subList(at, schedule.size()).indexOf(schedule.get(at - 1));
      if (distance > 0) {
        simpler.add(
            Scenario.race(race.mode(), race.invokes(), pullForward(schedule, at, at + distance)));
      }
    }
    return simpler.stream();
  }

  /** Moves the run of equal entries that begins at {@code from} to {@code to}. */
  private static List<Integer> pullForward(List<Integer> schedule, int to, int from) {
    int length = (int) schedule.stream().skip(from).takeWhile(schedule.get(from)::equals).count();
    List<Integer> changed = new ArrayList<>(schedule);
    Collections.rotate(changed.subList(to, from + length), length);
    return changed;
  }

  /** Each two calls of different clients. */
  public static Stream<List<Invoke>> pairs(Race race) {
    List<Invoke> all = race.invokes();
    return all.stream()
        .flatMap(a -> all.stream().filter(b -> a.client() < b.client()).map(b -> List.of(a, b)));
  }

  /** The scenario with its small gated race open to any schedule, for when its calls change. */
  static Scenario explored(Scenario scenario) {
    for (Race race : scenario.races()) {
      if (race.mode() == Mode.GATED && race.invokes().size() <= MOST_TO_EXPLORE) {
        List<Step> open = Scenario.race(Mode.EXPLORED, race.invokes(), race.schedule());
        return scenario.with(scenario.steps().indexOf(race), open);
      }
    }
    return scenario;
  }

  /** The same scenario with the calls of each race listed as they start. */
  static Scenario inStartOrder(Scenario scenario) {
    return ReplaceSteps.all(
        scenario,
        Race.class,
        race -> List.of(new Race(race.mode(), byStart(race), race.schedule())));
  }

  /** Only a schedule that was followed tells the order, and that one names every call. */
  private static List<Invoke> byStart(Race race) {
    List<Invoke> invokes = new ArrayList<>(race.invokes());
    if (race.schedule().containsAll(ids(race))) {
      invokes.sort(Comparator.comparingInt(invoke -> race.schedule().indexOf(invoke.id())));
    }
    return invokes;
  }

  private static List<Integer> ids(Race race) {
    return race.invokes().stream().map(Invoke::id).toList();
  }

  private static List<Step> plain(List<Invoke> invokes) {
    return invokes.stream().<Step>map(invoke -> invoke.withSplit(false)).toList();
  }

  private static List<Step> joined(List<Step> first, List<Step> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
