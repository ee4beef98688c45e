package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.engine.Engine;
import dev.recallcheck.internal.engine.Settings;
import dev.recallcheck.internal.engine.Summary;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.report.Contracts;
import dev.recallcheck.internal.report.Json;
import dev.recallcheck.internal.run.Subject;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.server.ServerSpec;
import dev.recallcheck.internal.specimens.Target;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code recallcheck check}. */
@Command(
    name = "check",
    description = "Search a target for failures, and shrink them.",
    sortOptions = false,
    footer = "%nExample: recallcheck check specimen:append-race --first")
final class CheckCommand implements Callable<Integer> {
  @Parameters(paramLabel = "TARGET", description = "redis, chroma, chroma-raw or specimen:NAME.")
  String name = "";

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "A contract in place of the target's own.")
  @Nullable Path model;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Gives the same scenarios again. Default: random.")
  long seed = Settings.randomSeed();

  @Option(
      names = "--time",
      paramLabel = "30s",
      description = "How long to search. Default: 10s on Redis, 60s on Chroma.")
  @Nullable Duration time;

  @Option(names = "--scenarios", paramLabel = "N", description = "How many scenarios to run.")
  @Nullable Integer scenarios;

  @Option(names = "--first", description = "Stop at the first finding.")
  boolean first;

  @Option(
      names = "--faults",
      paramLabel = "NAME",
      split = ",",
      description =
          "all (default), none, or some of reopen, restart, kill, drop-request, drop-reply, refuse, crash, upgrade-embedder, upgrade-layer.")
  @Nullable List<String> faults;

  @Option(
      names = "--topology",
      paramLabel = "replicas|shared",
      description = "An instance for each client (default), or one for all.")
  Subject.Topology topology = Subject.Topology.REPLICAS;

  @Mixin ServerOptions server = new ServerOptions();

  @Option(names = "--no-persistence", description = "Run a Redis that writes nothing to disk.")
  boolean noPersistence;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where reports go. Default: shrink-reports.")
  Path out = Path.of("shrink-reports");

  @Option(names = "--json", description = "Print one line of JSON.")
  boolean json;

  @Mixin Console console = new Console();

  @Override
  public Integer call() {
    Target target = BuiltIn.named(name);
    Contract contract = model == null ? Contracts.packed(target.contract()) : Contracts.load(model);
    Set<Fault> chosen = Settings.faultsNamed(faults == null ? List.of("all") : faults);
    Settings settings =
        new Settings(
            target.name(), seed, time, scenarios, first, chosen, out, Console::replayCommand);
    ServerSpec spec = server.spec(target.server(), !noPersistence);
    try (Engine engine =
        Engine.start(BuiltIn.subject(target, topology), spec, contract, console::announce)) {
      Summary summary = engine.check(settings);
      console.print(json ? Json.line(summary.json()) : summary.text());
      if (json) {
        summary.findings().stream()
            .filter(f -> f.file() == null)
            .forEach(f -> console.announce(f.text()));
      }
      return Main.exitCode(summary.status());
    }
  }
}
