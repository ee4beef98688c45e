import dev.recallcheck.internal.cli.BuiltIn;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Summary;
import dev.recallcheck.internal.specimens.Expected;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Times finding and shrinking the 18 incident specimens one after the other in this process, with
 * the start of their servers and their replays. Exits 1 if one is missed, or if the median of the
 * seeds is over 60 s.
 *
 * <p>Usage: {@code bench/run Incidents [SEEDS]}
 */
final class Incidents {
  private static final double GOAL_SECONDS = 60;

  private Incidents() {}

  public static void main(String[] args) throws IOException {
    int seeds = args.length == 0 ? 5 : Integer.parseInt(args[0]);
    Path reports = Files.createTempDirectory("recallcheck-bench-");
    System.out.println("| Seed | As expected | Search | In all |");
    System.out.println("|---|---|---|---|");
    List<Double> totals = new ArrayList<>();
    boolean met = true;
    for (int seed = 1; seed <= seeds; seed++) {
      long began = System.nanoTime();
      Duration searched = Duration.ZERO;
      int right = 0;
      for (Expected expected : Expected.INCIDENTS) {
        long start = System.nanoTime();
        Summary summary = check(expected, seed, reports);
        searched = searched.plus(summary.searched());
        right += summary.findings().stream().anyMatch(f -> expected.isMetBy(f.report())) ? 1 : 0;
        System.err.printf(
            Locale.ROOT,
            "%s; %.1f s in all%n",
            summary.headline(),
            (System.nanoTime() - start) / 1e9);
      }
      totals.add((System.nanoTime() - began) / 1e9);
      met &= right == Expected.INCIDENTS.size();
      System.out.printf(
          Locale.ROOT,
          "| %d | %d/%d | %.1f s | %.1f s |%n",
          seed,
          right,
          Expected.INCIDENTS.size(),
          searched.toMillis() / 1000.0,
          totals.get(seed - 1));
    }
    double median = totals.stream().sorted().toList().get(seeds / 2);
    System.out.printf(Locale.ROOT, "%nMedian: %.1f s%n", median);
    System.exit(met && median <= GOAL_SECONDS ? 0 : 1);
  }

  private static Summary check(Expected expected, long seed, Path reports) {
    try (Engine engine = BuiltIn.start(expected.target(), System.err::println)) {
      return engine.check(expected.settings(seed, reports));
    }
  }
}
