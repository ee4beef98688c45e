package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.launch.ServerSet;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.JavaLayer;
import dev.recallcheck.internal.run.Layer;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.specimens.Target;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The layer that a command line names.
 *
 * @param server its own; null if it brings none
 * @param contract likewise
 */
record ChosenLayer(
    String name,
    Layer.Opener layer,
    Layer.Opener oldVersion,
    @Nullable ServerSet server,
    @Nullable Contract contract) {
  static ChosenLayer of(Target target) {
    return new ChosenLayer(
        target.name(),
        JavaLayer.opener(target.layer()),
        JavaLayer.opener(Objects.requireNonNullElse(target.oldVersion(), target.layer())),
        target.server(),
        Contracts.packed(target.contract()));
  }

  LayerUnderTest underTest(LayerUnderTest.Topology topology) {
    return new LayerUnderTest(layer, oldVersion, topology);
  }
}
