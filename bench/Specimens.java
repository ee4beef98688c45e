import dev.recallcheck.internal.cli.BuiltIn;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Summary;
import dev.recallcheck.internal.specimens.Expected;
import dev.recallcheck.internal.triage.ReportedFinding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Prints how reliably and how fast the default search finds each specimen, and what it shrinks it
 * to. Exits 1 if one is found, named and shrunk as expected on fewer than 95% of the seeds.
 *
 * <p>Usage: {@code bench/run Specimens [SEEDS or FIRST-LAST [NAME or SERVER]...]}
 */
final class Specimens {
  private Specimens() {}

  public static void main(String[] args) throws IOException {
    String[] range = (args.length == 0 ? "20" : args[0]).split("-");
    int first = range.length == 2 ? Integer.parseInt(range[0]) : 1;
    int last = Integer.parseInt(range[range.length - 1]);
    List<String> chosen = Stream.of(args).skip(1).toList();
    Path reports = Files.createTempDirectory("recallcheck-bench-");
    System.out.println(
        "| Specimen | Anomaly | As expected | Steps | Median scenario | Median search | Slowest search | Replays |");
    System.out.println("|---|---|---|---|---|---|---|---|");
    boolean met = true;
    for (Expected expected : Expected.ALL) {
      if (chosen.isEmpty()
          || chosen.contains(expected.name())
          || chosen.contains(expected.target().server().toString())) {
        met &= row(expected, first, last, reports);
      }
    }
    System.err.println("The reports are in " + reports);
    System.exit(met ? 0 : 1);
  }

  private static boolean row(Expected expected, int first, int last, Path reports) {
    List<ReportedFinding> found = new ArrayList<>();
    List<Duration> times = new ArrayList<>();
    int right = 0;
    try (Engine engine = BuiltIn.start(expected.target(), System.err::println)) {
      for (int seed = first; seed <= last; seed++) {
        Summary summary = engine.check(expected.settings(seed, reports));
        found.addAll(summary.findings());
        // The search ends at its first finding, and its clock stands still during that shrink.
        summary.findings().forEach(finding -> times.add(summary.searched()));
        if (!summary.findings().isEmpty() && expected.isMetBy(summary.findings().get(0).report())) {
          right++;
        } else {
          System.err.println(summary.text());
        }
      }
    }
    int seeds = last - first + 1;
    IntSummaryStatistics steps =
        found.stream().mapToInt(f -> f.report().steps()).summaryStatistics();
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %d/%d | %s | %.0f | %.1f s | %.1f s | %d/%d |%n",
        expected.name(),
        expected.anomaly(),
        right,
        seeds,
        found.isEmpty()
            ? "-"
            : steps.getMin() == steps.getMax()
                ? steps.getMin()
                : steps.getMin() + "-" + steps.getMax(),
        quantile(found, f -> f.report().origin().scenario() + 1, 0.5),
        quantile(times, time -> time.toMillis() / 1000.0, 0.5),
        quantile(times, time -> time.toMillis() / 1000.0, 1),
        found.stream().mapToInt(f -> f.report().reproduced()).sum(),
        found.stream().mapToInt(f -> f.report().replays()).sum());
    return right * 100 >= seeds * 95;
  }

  private static <T> double quantile(List<T> found, ToDoubleFunction<T> measure, double share) {
    double[] sorted = found.stream().mapToDouble(measure).sorted().toArray();
    return sorted.length == 0 ? Double.NaN : sorted[(int) Math.round((sorted.length - 1) * share)];
  }
}
