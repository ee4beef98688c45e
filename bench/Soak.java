import dev.recallcheck.controls.Control;
import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.search.SearchMode;
import dev.recallcheck.internal.search.Summary;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * Checks the correct layers on Redis, Chroma and PostgreSQL side by side with every fault on, and
 * samples what this process and its servers hold. Exits 1 on a finding, or if anything grows: the
 * highest sample of the last third may be at most a quarter, plus a little, above the highest of
 * the first third.
 *
 * <p>Usage: {@code bench/run Soak [MINUTES [SEED]]}
 */
final class Soak {
  private static final int SAMPLES = 90;

  /** {@code slack} is the little by which it may be higher in any case. */
  private record Gauge(String name, long slack, LongSupplier read, List<Long> samples) {
    Gauge(String name, long slack, LongSupplier read) {
      this(name, slack, read, new ArrayList<>());
    }

    long highest(int third) {
      return Collections.max(samples.subList(third * SAMPLES / 3, (third + 1) * SAMPLES / 3));
    }
  }

  private Soak() {}

  public static void main(String[] args) throws Exception {
    Duration time = Duration.ofMinutes(args.length == 0 ? 30 : Long.parseLong(args[0]));
    long seed = args.length < 2 ? 2 : Long.parseLong(args[1]);
    Path reports = Files.createTempDirectory("recallcheck-bench-");
    ExecutorService threads = Executors.newCachedThreadPool();
    List<Future<Summary>> checks =
        Control.all().stream()
            .filter(control -> Set.of("redis", "chroma", "postgres").contains(control.name()))
            .map(
                control ->
                    threads.submit(() -> control.check(seed, SearchMode.BOTH, time, null, reports)))
            .toList();
    List<Gauge> gauges =
        List.of(
            new Gauge("Live heap, MB", 8, Soak::heap),
            new Gauge("Threads", 32, () -> ManagementFactory.getThreadMXBean().getThreadCount()),
            new Gauge("Descriptors", 64, () -> new File("/proc/self/fd").list().length),
            new Gauge("Processes", 4, () -> ProcessHandle.current().descendants().count()),
            new Gauge("Servers' disk, MB", 32, Soak::disk));
    long began = System.nanoTime();
    for (int i = 1; i <= SAMPLES; i++) {
      TimeUnit.NANOSECONDS.sleep(began + time.toNanos() * i / (SAMPLES + 1) - System.nanoTime());
      gauges.forEach(gauge -> gauge.samples().add(gauge.read().getAsLong()));
    }
    boolean met = true;
    System.out.println(
        "| Highest sample | First third | Second third | Last third |\n|---|---|---|---|");
    for (Gauge gauge : gauges) {
      System.out.printf(
          "| %s | %d | %d | %d |%n",
          gauge.name(), gauge.highest(0), gauge.highest(1), gauge.highest(2));
      met &= gauge.highest(2) <= gauge.highest(0) * 5 / 4 + gauge.slack();
    }
    for (Future<Summary> check : checks) {
      System.out.println("\n" + check.get().text());
      met &= check.get().status() == Status.PASS;
    }
    System.exit(met ? 0 : 1);
  }

  private static long heap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20;
  }

  private static long disk() {
    String prefix = "recallcheck-server-" + ProcessHandle.current().pid() + "-";
    return Stream.of("/dev/shm", System.getProperty("java.io.tmpdir"))
            .flatMap(Soak::inside)
            .filter(folder -> folder.getName().startsWith(prefix))
            .mapToLong(Soak::size)
            .sum()
        >> 20;
  }

  /** Files come and go meanwhile, which {@link File} takes more calmly than {@link Files#walk}. */
  private static Stream<File> inside(String folder) {
    return Stream.ofNullable(new File(folder).listFiles()).flatMap(Stream::of);
  }

  private static long size(File file) {
    return file.length() + inside(file.getPath()).mapToLong(Soak::size).sum();
  }
}
