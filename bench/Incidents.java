import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.internal.cli.BuiltIn;
import dev.recallcheck.internal.cli.Main;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Summary;
import dev.recallcheck.internal.specimens.Expected;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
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
 * <p>Given the jar of another version, it runs a whole command for each specimen instead, that
 * version's and this one's by turns. It then exits 1 if this one misses a specimen, or takes over
 * half the time.
 *
 * <p>Usage: {@code bench/run Incidents [SEEDS [JAR]]}
 */
final class Incidents {
  private static final double GOAL_SECONDS = 60;
  private static final double GOAL_RATIO = 0.5;

  /** The commands of one version: how many found what was expected, and their time. */
  private record Score(int right, double seconds) {
    static final Score NONE = new Score(0, 0);

    Score plus(Score other) {
      return new Score(right + other.right, seconds + other.seconds);
    }
  }

  private Incidents() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    int seeds = args.length == 0 ? 5 : Integer.parseInt(args[0]);
    Path reports = Files.createTempDirectory("recallcheck-bench-");
    boolean met = args.length < 2 ? alone(seeds, reports) : against(args[1], seeds, reports);
    System.exit(met ? 0 : 1);
  }

  private static boolean alone(int seeds, Path reports) {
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
    return met && median <= GOAL_SECONDS;
  }

  private static Summary check(Expected expected, long seed, Path reports) {
    try (Engine engine = BuiltIn.start(expected.target(), System.err::println)) {
      return engine.check(expected.settings(seed, reports));
    }
  }

  private static boolean against(String jar, int seeds, Path reports)
      throws IOException, InterruptedException {
    List<String> other = List.of("-jar", jar);
    List<String> own = List.of("-cp", System.getProperty("java.class.path"), Main.class.getName());
    System.out.println(
        "| Specimen | Other: as expected | Time | This: as expected | Time | Ratio |");
    System.out.println("|---|---|---|---|---|---|");
    Score allBefore = Score.NONE;
    Score allNow = Score.NONE;
    for (Expected expected : Expected.INCIDENTS) {
      Score before = Score.NONE;
      Score now = Score.NONE;
      for (int seed = 1; seed <= seeds; seed++) {
        before = before.plus(command(other, expected, seed, reports));
        now = now.plus(command(own, expected, seed, reports));
      }
      row(expected.name(), before, now);
      allBefore = allBefore.plus(before);
      allNow = allNow.plus(now);
    }
    row("All", allBefore, allNow);
    return allNow.right == seeds * Expected.INCIDENTS.size()
        && allNow.seconds <= GOAL_RATIO * allBefore.seconds;
  }

  private static void row(String name, Score before, Score now) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %d | %.1f s | %d | %.1f s | %.2f |%n",
        name,
        before.right,
        before.seconds,
        now.right,
        now.seconds,
        now.seconds / before.seconds);
  }

  /** Runs with the launcher's JVM settings, and a folder that holds no report to replay. */
  private static Score command(List<String> program, Expected expected, int seed, Path reports)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"));
    words.addAll(program);
    words.addAll(List.of("check", expected.target().name(), "--first", "--json"));
    words.addAll(List.of("--seed", String.valueOf(seed)));
    words.addAll(List.of("--out", Files.createTempDirectory(reports, "out").toString()));
    long start = System.nanoTime();
    Process process = new ProcessBuilder(words).redirectError(Redirect.INHERIT).start();
    byte[] output = process.getInputStream().readAllBytes();
    process.waitFor();
    double seconds = (System.nanoTime() - start) / 1e9;
    JsonNode finding = new ObjectMapper().readTree(output).path("findings").path(0);
    boolean right =
        finding.path("anomaly").asText().equals(expected.anomaly())
            && finding.path("steps").asInt() <= expected.steps();
    return new Score(right ? 1 : 0, seconds);
  }
}
