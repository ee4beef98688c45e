import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.recallcheck.Commands;
import dev.recallcheck.internal.cli.BuiltIn;
import dev.recallcheck.internal.files.ScenarioJson;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.SearchMode;
import dev.recallcheck.internal.search.Summary;
import dev.recallcheck.internal.specimens.Expected;
import dev.recallcheck.internal.triage.ReportedFinding;
import dev.recallcheck.missed.MissedCase;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Measures the sweep, one section at a time. Exits 1 if the section's goal is missed.
 *
 * <p>Usage: {@code bench/run Sweep specimens SEEDS | missed SEEDS [busy] | plans | unseen
 * [NAME...]}. For the last two, {@code python3} needs the packages that the layers import.
 */
final class Sweep {
  private static final Path UNSEEN = Path.of("bench", "unseen");

  private final Path reports;

  private Sweep(Path reports) {
    this.reports = reports;
  }

  public static void main(String[] args) throws Exception {
    String line = String.join(" ", args);
    if (!line.matches("specimens [1-9]\\d*|missed [1-9]\\d*( busy)?|plans|unseen( .*)?")) {
      System.err.println(
          "usage: bench/run Sweep specimens SEEDS | missed SEEDS [busy] | plans | unseen [NAME...]");
      System.exit(2);
    }
    Sweep bench = new Sweep(Files.createTempDirectory("recallcheck-bench-"));
    boolean met =
        switch (args[0]) {
          case "specimens" -> bench.specimens(Integer.parseInt(args[1]));
          case "missed" -> bench.missed(Integer.parseInt(args[1]), args.length > 2);
          case "plans" -> bench.plans();
          default -> bench.unseen(List.of(args).subList(1, args.length));
        };
    System.err.println("The reports are in " + bench.reports);
    System.exit(met ? 0 : 1);
  }

  /** The sweep alone finds each as expected, and shrinks it to one scenario on every seed. */
  private boolean specimens(int seeds) {
    header("Specimen", "As expected", "Anomaly", "Steps", "Same on every seed", "Slowest search");
    boolean met = true;
    for (Expected expected : Expected.ALL) {
      List<Summary> summaries;
      try (Engine engine = BuiltIn.start(expected.target(), System.err::println)) {
        String name = expected.target().name();
        summaries =
            onEachSeed(
                seeds,
                seed ->
                    engine.check(
                        BuiltIn.settings(name, seed, SearchMode.SWEEP, null, null, reports)));
      }
      List<Report> found =
          summaries.stream()
              .flatMap(summary -> summary.findings().stream().limit(1))
              .map(ReportedFinding::report)
              .toList();
      long right = found.stream().filter(expected::isMetBy).count();
      long shapes = found.stream().map(r -> ScenarioJson.write(r.scenario())).distinct().count();
      boolean same = found.size() == seeds && shapes == 1;
      boolean byChance = found.stream().anyMatch(Report::byChance);
      row(
          expected,
          right + "/" + seeds,
          each(found, report -> Words.of(report.anomaly())),
          each(found, Report::steps) + " (at most " + expected.steps() + ")",
          (same ? "yes" : "no") + (byChance ? ", by chance" : ""),
          slowest(summaries));
      met &= right == seeds && (same || byChance);
    }
    return met;
  }

  /** The default search finds each on every seed. */
  private boolean missed(int seeds, boolean busy) {
    ExecutorService load = Executors.newCachedThreadPool();
    try {
      for (int core = 0; busy && core < Runtime.getRuntime().availableProcessors(); core++) {
        load.execute(Sweep::spin);
      }
      header("Layer", "Found", "Anomaly", "Steps", "Other anomalies", "Slowest search");
      boolean met = true;
      for (MissedCase missed : MissedCase.values()) {
        met &= missed(missed, seeds);
      }
      return met;
    } finally {
      load.shutdownNow();
    }
  }

  private boolean missed(MissedCase missed, int seeds) {
    List<Summary> summaries;
    try (Engine engine = missed.startBroken()) {
      summaries = onEachSeed(seeds, seed -> missed.search(engine, seed, SearchMode.BOTH, reports));
    }
    List<Report> found = summaries.stream().flatMap(s -> missed.reportIn(s).stream()).toList();
    List<Report> others =
        summaries.stream()
            .flatMap(summary -> summary.findings().stream())
            .map(ReportedFinding::report)
            .filter(report -> !missed.anomalies().contains(report.anomaly()))
            .toList();
    row(
        missed,
        found.size() + "/" + seeds,
        each(found, report -> Words.of(report.anomaly())),
        each(found, Report::steps),
        each(others, report -> Words.of(report.anomaly())),
        slowest(summaries));
    return found.size() == seeds;
  }

  /** Keeps a core busy until it is interrupted, and for two hours at most. */
  private static void spin() {
    long end = System.nanoTime() + Duration.ofHours(2).toNanos();
    while (!Thread.currentThread().isInterrupted() && System.nanoTime() < end) {
      Thread.onSpinWait();
    }
  }

  /** The whole plan passes on each correct Python layer, in time. */
  private boolean plans() throws Exception {
    header("Layer", "Verdict", "Small cases", "Whole command", "Goal");
    boolean met = plan("redis_chat", "redis", Duration.ofSeconds(15));
    met &= plan("redis_records", "redis", Duration.ofSeconds(30));
    met &= plan("chroma_records", "chroma", Duration.ofSeconds(90));
    return met;
  }

  private boolean plan(String name, String server, Duration goal) throws Exception {
    Path layers = Path.of("bench", "layers");
    Checked checked =
        check(
            name,
            layers,
            "--exec=python3 " + layers.resolve(name + ".py"),
            "--server=" + server,
            "--model=" + layers.resolve(name + ".yaml"),
            "--search=sweep");
    int planned = checked.json().at("/sweep/planned").asInt();
    int run = checked.json().at("/sweep/run").asInt();
    row(name, checked.verdict(), run + " of " + planned, seconds(checked.time()), seconds(goal));
    boolean whole = planned > 0 && run == planned;
    return checked.verdict().equals("pass") && whole && checked.time().compareTo(goal) <= 0;
  }

  /** One default check fails 28 in 30 of the broken layers, and passes all the correct ones. */
  private boolean unseen(List<String> names) throws Exception {
    List<UnseenLayer> layers = UnseenLayer.named(names);
    header("Layer", "Is", "Verdict", "Anomaly", "Steps", "Whole command");
    int found = 0;
    int passed = 0;
    for (UnseenLayer layer : layers) {
      Path contract = Files.writeString(reports.resolve(layer.name() + ".yaml"), layer.contract());
      Checked checked =
          check(
              layer.name(),
              UNSEEN,
              "--exec=" + layer.command(),
              "--server=" + layer.server(),
              "--model=" + contract,
              "--first");
      JsonNode finding = checked.json().at("/findings/0");
      row(
          layer.name(),
          layer.broken() ? "broken" : "correct",
          checked.verdict(),
          finding.path("anomaly").asText("-"),
          finding.path("steps").asText("-"),
          seconds(checked.time()));
      found += layer.broken() && checked.verdict().equals("fail") ? 1 : 0;
      passed += !layer.broken() && checked.verdict().equals("pass") ? 1 : 0;
    }
    long broken = layers.stream().filter(UnseenLayer::broken).count();
    long correct = layers.size() - broken;
    System.out.printf(
        "%nFound %d of %d broken layers, and passed %d of %d correct ones.%n",
        found, broken, passed, correct);
    return found * 30L >= broken * 28 && passed == correct;
  }

  /** One line of a {@code .tsv} file in bench/unseen. */
  private record UnseenLayer(
      String name, boolean broken, String server, String command, String contract) {
    /** All of them, if there are no names. */
    static List<UnseenLayer> named(List<String> names) throws IOException {
      List<UnseenLayer> all = new ArrayList<>();
      try (Stream<Path> files = Files.list(UNSEEN)) {
        for (Path file : files.filter(f -> f.toString().endsWith(".tsv")).sorted().toList()) {
          Files.readAllLines(file).stream()
              .filter(line -> !line.isBlank() && !line.startsWith("#"))
              .forEach(line -> all.add(parse(file, line)));
        }
      }
      List<String> known = all.stream().map(UnseenLayer::name).toList();
      if (known.isEmpty() || !known.containsAll(names)) {
        throw new IllegalArgumentException("the layers in " + UNSEEN + " are " + known);
      }
      return all.stream().filter(layer -> names.isEmpty() || names.contains(layer.name)).toList();
    }

    private static UnseenLayer parse(Path file, String line) {
      String[] cells = line.split("\t");
      if (cells.length != 6
          || !cells[1].matches("broken|correct")
          || !cells[4].matches("shared|replicas")) {
        throw new IllegalArgumentException(
            "%s needs a name, broken or correct, a server, FILE.py:Class, shared or replicas, and a contract, with tabs between, but has: %s"
                .formatted(file, line));
      }
      String child = "python3 -m recallcheck.child " + UNSEEN.resolve(cells[3]);
      String command = cells[4].equals("shared") ? child + " --shared" : child;
      return new UnseenLayer(cells[0], cells[1].equals("broken"), cells[2], command, cells[5]);
    }
  }

  /** What a command printed, which is nothing if its check could not run. */
  private record Checked(JsonNode json, Duration time) {
    String verdict() {
      return json.path("verdict").asText("did not run");
    }
  }

  /** Checks a Python layer as a user does, in a JVM with the launcher's settings. */
  private Checked check(String name, Path modules, String... flags) throws Exception {
    ProcessBuilder jvm = Commands.inNewJvm("check", "--json", "--out=" + reports.resolve(name));
    jvm.command().add(1, "-XX:+UseSerialGC");
    jvm.command().addAll(List.of(flags));
    jvm.environment().put("PYTHONPATH", modules + File.pathSeparator + "bridge/python/src");
    jvm.environment().put("ANONYMIZED_TELEMETRY", "False");
    long start = System.nanoTime();
    Commands.Ran ran = Commands.run(jvm);
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    JsonNode json = ran.out().isEmpty() ? MissingNode.getInstance() : ran.json();
    System.err.println(json.path("text").asText(ran.err()));
    return new Checked(json, time);
  }

  private static List<Summary> onEachSeed(int seeds, Function<Long, Summary> search) {
    List<Summary> summaries = LongStream.rangeClosed(1, seeds).boxed().map(search).toList();
    summaries.forEach(summary -> System.err.println(summary.headline()));
    return summaries;
  }

  /** The distinct values that the reports have. */
  private static String each(List<Report> found, Function<Report, Object> value) {
    Stream<String> values = found.stream().map(value).distinct().sorted().map(String::valueOf);
    return found.isEmpty() ? "-" : values.collect(Collectors.joining(", "));
  }

  private static String slowest(List<Summary> summaries) {
    return seconds(Collections.max(summaries.stream().map(Summary::searched).toList()));
  }

  private static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
  }

  private static void header(String... titles) {
    row((Object[]) titles);
    System.out.println("|" + "---|".repeat(titles.length));
  }

  private static void row(Object... cells) {
    System.out.println(
        Stream.of(cells).map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |")));
  }
}
