package dev.recallcheck.internal.cli;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.run.JavaLayer;
import dev.recallcheck.internal.run.Subject;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.specimens.Target;
import dev.recallcheck.internal.specimens.Targets;
import java.util.List;
import java.util.function.Consumer;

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
    return new SetupException(
        "unknown target "
            + Show.quoted(name)
            + (hint.isEmpty() ? "; `recallcheck list` shows them all" : hint));
  }

  public static Subject subject(Target target, Subject.Topology topology) {
    Adapter.Factory<?> old = target.oldVersion();
    return new Subject(
        JavaLayer.opener(target.layer()),
        JavaLayer.opener(old == null ? target.layer() : old),
        topology);
  }

  /** Starts the target under its own contract, on a server of our own. */
  public static Engine start(Target target, Consumer<String> announce) {
    return Engine.start(
        subject(target, Subject.Topology.REPLICAS),
        ServerSpec.of(target.server()),
        Contracts.packed(target.contract()),
        announce);
  }
}
