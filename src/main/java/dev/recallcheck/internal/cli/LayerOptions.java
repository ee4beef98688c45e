package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.bridge.Bridge;
import dev.recallcheck.internal.bridge.ChildCommand;
import dev.recallcheck.internal.files.GivenContract;
import dev.recallcheck.internal.launch.ServerSet;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Layer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what the user's layer is, and what it promises. */
final class LayerOptions {
  @Option(
      names = "--exec",
      paramLabel = "COMMAND",
      description = "Your own layer, as a program that speaks the bridge protocol.")
  @Nullable String command;

  @Option(
      names = "--upgrading-from",
      paramLabel = "COMMAND",
      description = "The version that wrote the data before an upgrade.")
  @Nullable String oldCommand;

  @Option(
      names = "--server",
      paramLabel = "${bundle:servers.names}",
      description =
          "With --exec: what the layer keeps its data in, or several with commas between them. A report names its own.")
  @Nullable ServerSet type;

  @Option(
      names = {"--model", "--contract"},
      paramLabel = "FILE",
      description =
          "The layer's contract; also --contract. Default: that of the report or the target, else the default contract.")
  @Nullable Path model;

  /** Null if neither the layer nor {@code --server} names one. */
  @Nullable ServerSet serverOf(ChosenLayer layer) {
    ServerSet own = layer.server();
    if (own != null && type != null && !own.sameAs(type)) {
      throw new SetupException(layer.name() + " runs on " + own + ", not on " + type);
    }
    return own != null ? own : type;
  }

  /** Null without {@code --exec}. */
  @Nullable ChosenLayer child() {
    if (command == null) {
      if (oldCommand != null) {
        throw new SetupException("--upgrading-from needs --exec");
      }
      return null;
    }
    ChildCommand current = ChildCommand.parse(command);
    Layer.Opener layer = new Bridge(current);
    Layer.Opener old = oldCommand == null ? layer : new Bridge(ChildCommand.parse(oldCommand));
    return new ChosenLayer(current.name(), layer, old, null, null);
  }

  /** The contract of --model, and else this one. */
  GivenContract contractOr(@Nullable Contract otherwise) {
    return model == null ? GivenContract.whole(otherwise) : GivenContract.load(model);
  }
}
