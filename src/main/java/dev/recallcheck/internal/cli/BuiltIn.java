package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.SearchMode;
import dev.recallcheck.internal.search.Settings;
import dev.recallcheck.internal.specimens.Target;
import dev.recallcheck.internal.specimens.Targets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The built-in targets, as the engine takes them. */
public final class BuiltIn {
  private BuiltIn() {}

  public static Target named(String name) {
    return Targets.find(name).orElseThrow(() -> unknown(name));
  }

  private static SetupException unknown(String name) {
    List<String> names = Targets.all().stream().map(Target::name).toList();
    String hint = Words.suggestion(name, names);
    hint = hint.isEmpty() ? Words.suggestion("specimen:" + name, names) : hint;
    String advice = hint.isEmpty() ? "; `recallcheck list` shows them all" : hint;
    return new SetupException("unknown target " + Show.quoted(name) + advice);
  }

  /** Starts the target under its own contract, on a server of our own. */
  public static Engine start(Target target, Consumer<String> announce) {
    ChosenLayer layer = ChosenLayer.of(target);
    LayerUnderTest underTest = layer.underTest(LayerUnderTest.Topology.REPLICAS);
    return Engine.start(underTest, target.server().specs(), layer.contract(), announce);
  }

  /** One worker with every fault, up to the first finding, or the first limit that is not null. */
  public static Settings settings(
      String name, long seed, @Nullable Duration time, @Nullable Integer scenarios, Path reports) {
    return settings(name, seed, SearchMode.BOTH, time, scenarios, reports);
  }

  /** The same with a choice of search. */
  public static Settings settings(
      String name,
      long seed,
      SearchMode mode,
      @Nullable Duration time,
      @Nullable Integer scenarios,
      Path reports) {
    Set<Fault> faults = EnumSet.allOf(Fault.class);
    return new Settings(
        name,
        seed,
        mode,
        time,
        scenarios,
        true,
        faults,
        reports,
        ReplayHints.plain(),
        1,
        null,
        null);
  }
}
