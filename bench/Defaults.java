import dev.recallcheck.internal.cli.BuiltIn;
import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.SearchMode;
import dev.recallcheck.internal.search.Settings;
import dev.recallcheck.internal.search.Summary;
import dev.recallcheck.internal.specimens.Targets;
import dev.recallcheck.internal.triage.ReplayHint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.IntSummaryStatistics;
import java.util.LongSummaryStatistics;

/**
 * Checks a correct layer under default settings on many seeds. Exits 1 unless each is a pass.
 *
 * <p>Usage: {@code bench/run Defaults redis|chroma [SEEDS or FIRST-LAST]}
 */
final class Defaults {
  private Defaults() {}

  public static void main(String[] args) throws IOException {
    String[] range = (args.length < 2 ? "20" : args[1]).split("-");
    int first = range.length == 2 ? Integer.parseInt(range[0]) : 1;
    int last = Integer.parseInt(range[range.length - 1]);
    Path reports = Files.createTempDirectory("recallcheck-bench-");
    IntSummaryStatistics scenarios = new IntSummaryStatistics();
    LongSummaryStatistics seconds = new LongSummaryStatistics();
    int passed = 0;
    try (Engine engine = BuiltIn.start(Targets.find(args[0]).orElseThrow(), System.err::println)) {
      for (int seed = first; seed <= last; seed++) {
        Summary summary =
            engine.check(
                new Settings(
                    args[0],
                    seed,
                    SearchMode.BOTH,
                    null,
                    null,
                    false,
                    EnumSet.allOf(Fault.class),
                    reports,
                    ReplayHint.JUNIT,
                    1,
                    null,
                    null));
        boolean passes = summary.status() == Status.PASS;
        System.err.println(passes ? summary.headline() : summary.text());
        passed += passes ? 1 : 0;
        scenarios.accept(summary.tally().scenarios());
        seconds.accept(summary.searched().toSeconds());
      }
    }
    System.out.println("| Layer | Passes | Scenarios | Seconds of search |");
    System.out.println("|---|---|---|---|");
    System.out.printf(
        "| %s | %d/%d | %d to %d | %d to %d |%n",
        args[0],
        passed,
        scenarios.getCount(),
        scenarios.getMin(),
        scenarios.getMax(),
        seconds.getMin(),
        seconds.getMax());
    System.exit(passed == scenarios.getCount() ? 0 : 1);
  }
}
