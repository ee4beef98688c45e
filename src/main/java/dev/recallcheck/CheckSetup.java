package dev.recallcheck;

import dev.recallcheck.internal.RunningTest;
import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.files.GivenContract;
import dev.recallcheck.internal.generate.ArbitrarySamples;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.model.Additions;
import dev.recallcheck.internal.model.IdField;
import dev.recallcheck.internal.model.Invariant;
import dev.recallcheck.internal.model.OwnOperationType;
import dev.recallcheck.internal.model.Samples;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.results.ResultFiles;
import dev.recallcheck.internal.run.Layer;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Requirements;
import dev.recallcheck.internal.search.Search;
import dev.recallcheck.internal.search.SearchMode;
import dev.recallcheck.internal.search.Settings;
import dev.recallcheck.internal.search.Shard;
import dev.recallcheck.internal.search.Summary;
import dev.recallcheck.internal.triage.ReplayHint;
import dev.recallcheck.spi.OwnOperation;
import java.lang.StackWalker.StackFrame;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import net.jqwik.api.Arbitrary;
import org.assertj.core.api.Assertions;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link Check}, and the ways to run it. */
final class CheckSetup {
  private final Supplier<Layer.Opener> layer;
  @Nullable Supplier<Layer.Opener> oldVersion;
  List<Server> servers;
  Supplier<GivenContract> contract = () -> GivenContract.NONE;
  LayerUnderTest.Topology topology = LayerUnderTest.Topology.REPLICAS;
  List<String> faults = List.of("all");
  Path reports = Path.of("shrink-reports");
  @Nullable Path html;
  @Nullable String name;
  @Nullable Long seed;
  SearchMode mode = SearchMode.BOTH;
  @Nullable Duration time;
  @Nullable Integer scenarios;
  boolean first;
  int workers = 1;
  @Nullable Shard shard;
  final List<OwnOperation<?, ?>> operations = new ArrayList<>();
  final List<Invariant> invariants = new ArrayList<>();
  final Map<IdField, Arbitrary<String>> ids = new EnumMap<>(IdField.class);
  @Nullable Arbitrary<String> texts;
  @Nullable Arbitrary<? extends Map<String, ?>> metadata;

  CheckSetup(Supplier<Layer.Opener> layer, Server server) {
    this.layer = layer;
    this.servers = List.of(server);
  }

  Result run() {
    ResultFiles files = new ResultFiles(reports, html, null);
    files.prepare(shard);
    if (shard != null && seed == null) {
      throw new SetupException("a shard needs a seed, the same for all shards");
    }
    String caller = callingMethod();
    Settings settings =
        new Settings(
            name != null ? Secrets.hide(name) : RunningTest.nameOfCheckIn(caller),
            seed != null ? seed : Settings.randomSeed(),
            mode,
            time,
            scenarios,
            first,
            requirements().faults(),
            reports,
            ReplayHint.JUNIT,
            workers,
            shard,
            null);
    try (Engine engine = requirements().metBy(starter().get())) {
      // A report that names the method alone belongs to each of its test cases.
      Search search =
          new Search(engine, settings, Reports.loadAll(reports), name == null ? caller : null);
      Summary summary = search.run(soFar -> System.out.println(soFar.text()));
      try {
        return new Result(summary, files.write(summary));
      } catch (SetupException unwritten) {
        throw new SetupException(unwritten.getMessage() + "\n" + summary.text(), unwritten);
      }
    }
  }

  void assertPasses(Report report, int least, int most) {
    Replay replay = replay(report, least, most);
    if (replay.status() != Status.PASS) {
      fail(replay.text());
    }
  }

  Replay replay(Report report, int least, int most) {
    if (least < 1) {
      throw new SetupException("times must be at least 1, not " + least);
    }
    try (Engine engine = starter().get()) {
      return engine.replay(report, least, most);
    }
  }

  RunningCheck open() {
    if (shard != null || html != null || workers != 1) {
      throw new SetupException(
          "a jqwik property has no shards, workers or page; use assertHolds()");
    }
    if (seed != null || mode != SearchMode.BOTH || time != null || scenarios != null) {
      System.err.println(
          "recallcheck: seed, search, time and scenarios do not apply to open(); set seed and tries in @Property");
    }
    Requirements required = requirements();
    Supplier<Engine> starter = starter();
    RunningCheck running = new RunningCheck(() -> required.metBy(starter.get()), required.faults());
    // The layer runs on other threads, where a lambda would wait for its class to be initialised.
    if (StackWalker.getInstance()
        .walk(frames -> frames.noneMatch(frame -> frame.getMethodName().equals("<clinit>")))) {
      running.start();
    }
    return running;
  }

  static void fail(String text) {
    Assertions.fail("%nExpecting the memory to keep its contract, but:%n%n%s", text);
  }

  private Requirements requirements() {
    return new Requirements(faults, false, oldVersion != null);
  }

  /** What starts the server with the settings as they are now. */
  private Supplier<Engine> starter() {
    GivenContract promised = contract.get();
    requirements().requireOf(promised.alone());
    Layer.Opener current = layer.get();
    LayerUnderTest underTest =
        new LayerUnderTest(current, oldVersion == null ? current : oldVersion.get(), topology);
    List<ServerSpec> specs = servers.stream().map(server -> server.spec.applicable()).toList();
    Additions additions = additions();
    return () -> Engine.start(underTest, specs, promised, additions, System.err::println);
  }

  private Additions additions() {
    List<OwnOperationType<?, ?>> types = new ArrayList<>();
    operations.forEach(operation -> types.add(typeOf(operation, types.size())));
    Map<IdField, Samples<String>> idSamples = new EnumMap<>(IdField.class);
    ids.forEach(
        (field, values) -> idSamples.put(field, new ArbitrarySamples<>(field.plural, values)));
    return new Additions(
        types,
        List.copyOf(invariants),
        idSamples,
        texts == null ? null : new ArbitrarySamples<>("texts", texts),
        metadata == null ? null : ArbitrarySamples.ofMetadata(metadata));
  }

  private static <T> OwnOperationType<?, T> typeOf(OwnOperation<?, T> operation, int index) {
    Samples<T> samples =
        operation
            .arguments()
            .map(values -> new ArbitrarySamples<>("the operation " + operation.name(), values))
            .orElse(null);
    return new OwnOperationType<>(operation, samples, index);
  }

  private static String callingMethod() {
    Set<String> own = Set.of(Check.class.getName(), CheckSetup.class.getName());
    Predicate<StackFrame> outside = frame -> !own.contains(frame.getClassName());
    StackFrame caller =
        StackWalker.getInstance().walk(frames -> frames.filter(outside).findFirst()).orElseThrow();
    String method = caller.getMethodName().replaceAll("^lambda\\$|\\$\\d+$", "");
    return caller.getClassName() + "." + method;
  }
}
