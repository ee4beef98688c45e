package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.files.GivenContract;
import dev.recallcheck.internal.launch.ServerSet;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.model.Additions;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Requirements;
import dev.recallcheck.internal.search.Search;
import dev.recallcheck.internal.search.SearchMode;
import dev.recallcheck.internal.search.Settings;
import dev.recallcheck.internal.search.Shard;
import dev.recallcheck.internal.specimens.Targets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code recallcheck check}. */
@Command(
    name = "check",
    description = "Search a layer for failures, and shrink them.",
    footer = {
      "%nExamples:",
      "  recallcheck check specimen:append-race --first",
      "  recallcheck check --exec 'python adapter.py' --server ${bundle:servers.example} --model chat.yaml"
    })
final class CheckCommand extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "TARGET", description = Targets.NAMES + ".")
  @Nullable String target;

  @Mixin LayerOptions given = new LayerOptions();

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "With --exec: says which saved reports are this check's. Default: the command.")
  @Nullable String name;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Gives the same scenarios again. Default: random.")
  @Nullable Long seed;

  @Option(
      names = "--search",
      paramLabel = "sweep|random|both",
      description = "The planned small cases, random scenarios, or both in that order (default).")
  SearchMode mode = SearchMode.BOTH;

  @Option(
      names = "--time",
      paramLabel = "30s",
      description =
          "How long to search. Default: the whole sweep, and at least ${bundle:servers.searchTimes}.")
  @Nullable Duration time;

  @Option(names = "--scenarios", paramLabel = "N", description = "How many scenarios to run.")
  @Nullable Integer scenarios;

  @Option(names = "--first", description = "Stop at the first finding.")
  boolean first;

  @Option(
      names = "--faults",
      paramLabel = "NAME",
      split = ",",
      description = "all (default), none, or some of ${bundle:faults}.")
  List<String> faults = List.of("all");

  @Option(
      names = "--topology",
      paramLabel = "replicas|shared",
      description = "An instance for each client (default), or one for all.")
  LayerUnderTest.@Nullable Topology topology;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "How many scenarios run at once, each on a server of its own. Default: 1.")
  int workers = 1;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Run one of N shares of the seed's scenarios; merge joins their results.")
  @Nullable String shard;

  @Option(
      names = "--histories",
      paramLabel = "DIR",
      description = "Save the history of every run, as verify reads them.")
  @Nullable Path histories;

  @Mixin ServerOptions server = new ServerOptions();

  @Option(
      names = "--no-persistence",
      description = "Run a ${bundle:servers.withOptionalPersistence} that writes nothing to disk.")
  boolean noPersistence;

  @Mixin OutputOptions output = new OutputOptions();

  @Override
  public Integer call() {
    prepareOutputs();
    ChosenLayer layer = layer();
    ServerSet serverType = given.serverOf(layer);
    if (serverType == null) {
      throw new SetupException("--exec needs --server " + ServerTypes.choice(ServerTypes.names()));
    }
    GivenContract contract = given.contractOr(layer.contract());

    boolean replicas = topology == LayerUnderTest.Topology.REPLICAS;
    Requirements required = new Requirements(faults, replicas, given.oldCommand != null);
    required.requireOf(contract.alone());
    if (shard != null && seed == null) {
      throw new SetupException("--shard needs a --seed, the same for all shards");
    }

    Settings settings =
        new Settings(
            name != null ? Secrets.hide(name) : layer.name(),
            seed != null ? seed : Settings.randomSeed(),
            mode,
            time,
            scenarios,
            first,
            required.faults(),
            output.reports,
            ReplayHints.of(given, server, serverType),
            workers,
            shard == null ? null : Shard.parse(shard),
            histories);
    List<ServerSpec> specs = server.specs(serverType, !noPersistence);
    LayerUnderTest underTest =
        layer.underTest(topology == null ? LayerUnderTest.Topology.REPLICAS : topology);
    try (Engine engine =
        required.metBy(Engine.start(underTest, specs, contract, Additions.NONE, this::announce))) {
      // A built-in target is there to be searched, and its saved reports would give it away.
      Map<Path, Report> saved = Reports.loadAll(settings.reports());
      saved.values().removeIf(report -> target != null && report.known() == null);
      return follow(new Search(engine, settings, saved, null), output);
    }
  }

  void prepareOutputs() {
    output.files().prepare(null);
    if (shard != null) {
      output.files().prepare(Shard.parse(shard));
    }
  }

  private ChosenLayer layer() {
    ChosenLayer child = given.child();
    if (target == null) {
      if (child == null) {
        throw new SetupException("name a TARGET (`recallcheck list` shows them), or give --exec");
      }
      return child;
    }
    if (child != null) {
      throw new SetupException(
          "give a TARGET or --exec, not both; a command of several words needs quotes");
    }
    if (name != null) {
      throw new SetupException("--name goes with --exec");
    }
    return ChosenLayer.of(BuiltIn.named(target));
  }
}
