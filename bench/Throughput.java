import dev.recallcheck.internal.cli.BuiltIn;
import dev.recallcheck.internal.search.Workbench;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Compares the operations per second of a whole check with those of a bare loop that makes the same
 * calls on the same layer: straight to the server, on one thread, with no clean slate, no recording
 * and no checking. Faults are off, because a restart is not a call. Exits 1 if a goal is missed.
 *
 * <p>Usage: {@code bench/run Throughput [REPEATS [redis|chroma|postgres]...]}
 */
final class Throughput {
  private interface Round {
    Workbench.Timed run(long seed) throws Exception;
  }

  /** The ratios to reach, and how many random scenarios make a round. */
  private record Goals(double sequential, double interleaved, int scenarios) {
    static Goals of(String target) {
      return switch (target) {
        case "redis" -> new Goals(0.7, 0.5, 300);
        case "postgres" -> new Goals(0.6, 0.4, 50);
        default -> new Goals(0.8, 0.6, 50);
      };
    }
  }

  private Throughput() {}

  public static void main(String[] args) throws Exception {
    int repeats = args.length == 0 ? 5 : Integer.parseInt(args[0]);
    List<String> names =
        args.length > 1
            ? List.of(args).subList(1, args.length)
            : List.of("redis", "chroma", "postgres");
    System.out.println(
        "| Target | Scenarios | Calls | Check, calls/s | Bare loop, calls/s | Ratio | Spread | Goal |");
    System.out.println("|---|---|---|---|---|---|---|---|");
    boolean met = true;
    for (String name : names) {
      Goals goals = Goals.of(name);
      try (Workbench bench = new Workbench(BuiltIn.named(name))) {
        int scenarios = goals.scenarios();
        for (boolean races : List.of(false, true)) {
          double goal = races ? goals.interleaved() : goals.sequential();
          String kind = races ? "interleaved" : "sequential";
          met &= row(name, "sweep, " + kind, seed -> bench.sweep(races), repeats, goal);
          met &=
              row(
                  name,
                  "random, " + kind,
                  seed -> bench.random(seed, scenarios, races),
                  repeats,
                  goal);
        }
      }
    }
    System.exit(met ? 0 : 1);
  }

  private static boolean row(String name, String kind, Round round, int repeats, double goal)
      throws Exception {
    List<Workbench.Timed> all = new ArrayList<>();
    // The first round warms up the JIT for both.
    for (int seed = 0; seed <= repeats; seed++) {
      all.add(round.run(seed));
    }
    all.remove(0);
    all.sort(Comparator.comparingDouble(Workbench.Timed::ratio));
    Workbench.Timed median = all.get(all.size() / 2);
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %d | %.0f | %.0f | %.2f | %.2f-%.2f | %.2f |%n",
        name,
        kind,
        median.calls(),
        median.calls() * 1e9 / median.checkNanos(),
        median.calls() * 1e9 / median.bareNanos(),
        median.ratio(),
        all.get(0).ratio(),
        all.get(all.size() - 1).ratio(),
        goal);
    return median.ratio() >= goal;
  }
}
