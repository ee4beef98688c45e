package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Layer;
import dev.recallcheck.internal.run.Subject;
import dev.recallcheck.internal.specimens.Target;
import org.jspecify.annotations.Nullable;

/**
 * The layer that a command line names.
 *
 * @param contract its own; null if it brings none
 * @param replayFlags what a replay command needs in order to find it again
 */
record Chosen(
    String name,
    Layer.Opener layer,
    Layer.Opener oldVersion,
    @Nullable ServerType server,
    @Nullable Contract contract,
    String replayFlags) {
  static Chosen target(Target target) {
    Subject subject = BuiltIn.subject(target, Subject.Topology.REPLICAS);
    return new Chosen(
        target.name(),
        subject.layer(),
        subject.oldVersion(),
        target.server(),
        Contracts.packed(target.contract()),
        "");
  }

  Subject subject(Subject.Topology topology) {
    return new Subject(layer, oldVersion, topology);
  }
}
