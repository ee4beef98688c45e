import dev.recallcheck.internal.cli.BuiltIn;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.judge.FailedRun;
import dev.recallcheck.internal.launch.ServerSet;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Engines;
import dev.recallcheck.internal.shrink.Failure;
import dev.recallcheck.internal.shrink.Shrinker;
import dev.recallcheck.internal.shrink.Simplifications;
import dev.recallcheck.internal.specimens.Expected;
import dev.recallcheck.peers.PlainJqwik;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Prints how many store runs jqwik's shrinker and ours need for the same failing action chain, on
 * each specimen that needs no race. Exits 1 if ours needs over a fifth of the runs in all, or if a
 * case of ours is the larger.
 *
 * <p>Usage: {@code bench/run Shrinking [SEEDS [NAME or SERVER]...]}. Chroma is slow, so without
 * SEEDS it gets fewer seeds, and jqwik is stopped sooner there, which can only count against us.
 */
final class Shrinking {
  private static final Set<String> RACES =
      Set.of("append-race", "clear-race", "torn-upsert", "concurrent-add-lost");

  /** No specimen needs these, and they would make each of jqwik's runs take seconds. */
  private static final EnumSet<Fault> SLOW = EnumSet.of(Fault.RESTART, Fault.KILL);

  private static final Limits ON_REDIS = new Limits(3, 300, 2000);
  private static final Limits ON_CHROMA = new Limits(1, 40, 300);

  private record Limits(int seeds, int tries, int runs) {}

  private record Match(PlainJqwik.Result peer, int runs, int steps) {
    int peerSteps() {
      return peer.shrunk().counted().size();
    }
  }

  private Shrinking() {}

  public static void main(String[] args) {
    List<String> chosen = Stream.of(args).skip(1).toList();
    System.out.println(
        "| Specimen | jqwik found | First steps | jqwik's runs | Our runs | Ratio | jqwik's steps | Our steps |");
    System.out.println("|---|---|---|---|---|---|---|---|");
    List<Match> all = new ArrayList<>();
    int searches = 0;
    for (Expected expected : Expected.ALL) {
      ServerSet server = expected.target().server();
      if (!RACES.contains(expected.name())
          && (chosen.isEmpty()
              || chosen.contains(expected.name())
              || chosen.contains(server.toString()))) {
        Limits limits = server.equals(ServerSet.named("redis")) ? ON_REDIS : ON_CHROMA;
        int seeds = args.length == 0 ? limits.seeds() : Integer.parseInt(args[0]);
        List<Match> matches = matches(expected, seeds, limits);
        row(expected.name(), matches, seeds);
        all.addAll(matches);
        searches += seeds;
      }
    }
    row("All", all, searches);
    long larger = all.stream().filter(match -> match.steps() > match.peerSteps()).count();
    System.out.printf("%nOur case is the larger in %d of %d.%n", larger, all.size());
    System.exit(ratio(all) <= 0.2 && larger == 0 ? 0 : 1);
  }

  private static List<Match> matches(Expected expected, int seeds, Limits limits) {
    List<Match> matches = new ArrayList<>();
    try (Engine engine = BuiltIn.start(expected.target(), System.err::println)) {
      ScenarioTerms terms = engine.terms(EnumSet.complementOf(SLOW));
      Function<Scenario, Optional<Failure>> trial =
          scenario ->
              Optional.ofNullable(Engines.replay(engine, scenario, 1).failed())
                  .map(FailedRun::failure);
      for (int seed = 1; seed <= seeds; seed++) {
        new PlainJqwik(terms, trial, limits.runs())
            .check(seed, limits.tries())
            .ifPresent(peer -> matches.add(match(peer, terms, trial)));
      }
    }
    return matches;
  }

  private static Match match(
      PlainJqwik.Result peer, ScenarioTerms terms, Function<Scenario, Optional<Failure>> trial) {
    AtomicInteger runs = new AtomicInteger();
    Failure shrunk =
        new Shrinker(
                new Simplifications(terms.contract(), terms.profile()),
                scenario -> {
                  runs.incrementAndGet();
                  return trial.apply(scenario);
                },
                failure -> false,
                () -> false)
            .shrink(peer.first());
    return new Match(peer, runs.get(), shrunk.counted().size());
  }

  private static void row(String name, List<Match> matches, int seeds) {
    long capped = matches.stream().filter(match -> match.peer().capped()).count();
    System.out.printf(
        "| %s | %d/%d | %s | %s%s | %s | %s | %s | %s |%n",
        name,
        matches.size(),
        seeds,
        spread(matches, match -> match.peer().first().counted().size()),
        spread(matches, match -> match.peer().runs()),
        capped == 0 ? "" : ", " + capped + " capped",
        spread(matches, Match::runs),
        matches.isEmpty() ? "-" : String.format(Locale.ROOT, "%.2f", ratio(matches)),
        spread(matches, Match::peerSteps),
        spread(matches, Match::steps));
  }

  /** Our runs in all, over jqwik's. */
  private static double ratio(List<Match> matches) {
    return (double) matches.stream().mapToInt(Match::runs).sum()
        / matches.stream().mapToInt(match -> match.peer().runs()).sum();
  }

  /** The median, and the range where there is one. */
  private static String spread(List<Match> matches, ToIntFunction<Match> measure) {
    int[] sorted = matches.stream().mapToInt(measure).sorted().toArray();
    if (sorted.length == 0) {
      return "-";
    }
    int most = sorted[sorted.length - 1];
    return sorted[sorted.length / 2]
        + (sorted[0] == most ? "" : " (" + sorted[0] + "-" + most + ")");
  }
}
