package dev.recallcheck.internal.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.files.GivenContract;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.launch.ServerSet;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.model.Additions;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.specimens.Target;
import dev.recallcheck.internal.specimens.Targets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code recallcheck replay}. */
@Command(
    name = "replay",
    description = "Run a shrink report again. It fails while the bug is there.",
    footer =
        "%nExample:%n  recallcheck replay shrink-reports/leak-91c4.json --exec 'python adapter.py'")
final class ReplayCommand extends Subcommand {
  @Parameters(paramLabel = "REPORT", description = "A report's JSON file.")
  Path file = Path.of("");

  @Option(
      names = "--times",
      paramLabel = "N",
      description = "How often to run it. Default: 10, or more if the failure depends on chance.")
  @Nullable Integer times;

  @Mixin LayerOptions given = new LayerOptions();

  @Option(
      names = "--target",
      paramLabel = "TARGET",
      description = "A target in place of the one that failed.")
  @Nullable String name;

  @Mixin ServerOptions server = new ServerOptions();

  @Option(names = "--json", description = "Print one line of JSON.")
  boolean json;

  @Override
  public Integer call() {
    if (times != null && times < 1) {
      throw new SetupException("--times must be at least 1, not " + times);
    }
    Report report = Reports.load(file);
    report.requireNoCode();
    if (name != null && given.command != null) {
      throw new SetupException("give --target or --exec, not both");
    }
    ChosenLayer child = given.child();
    ChosenLayer layer = child != null ? child : ChosenLayer.of(target(report));
    ServerSet wanted = Objects.requireNonNullElse(given.serverOf(layer), report.server());
    if (!wanted.sameAs(report.server())) {
      throw new SetupException(
          "the report is for %s, and %s runs on %s"
              .formatted(report.server(), Show.visible(layer.name()), wanted));
    }
    GivenContract contract = given.contractOr(report.contract());
    List<ServerSpec> specs =
        server.specs(wanted, report.persistent() || !server.canDropPersistence(wanted));
    try (Engine engine =
        Engine.start(
            layer.underTest(report.topology()), specs, contract, Additions.NONE, this::announce)) {
      Replay replay =
          times == null
              ? engine.replay(report, Report.USUAL_REPLAYS, report.replaysNeeded())
              : engine.replay(report, times, times);
      ObjectNode line = Json.object().put("verdict", Words.of(replay.status()));
      line.put("replays", replay.replays()).put("reproduced", replay.reproduced());
      print(json ? Json.line(line) : replay.text());
      return Main.exitCode(replay.status());
    }
  }

  /** A report may come from anywhere, so a command in it is never run. */
  private Target target(Report report) {
    if (name != null) {
      return BuiltIn.named(name);
    }
    String foreign =
        "the report belongs to the check %s, which is not a built-in target. Give its command with --exec, run that test, which replays it, or name a --target"
            .formatted(Show.quoted(report.check()));
    return Targets.find(report.check()).orElseThrow(() -> new SetupException(foreign));
  }
}
