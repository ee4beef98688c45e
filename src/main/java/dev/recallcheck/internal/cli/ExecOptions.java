package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.bridge.Bridge;
import dev.recallcheck.internal.bridge.ChildCommand;
import dev.recallcheck.internal.bridge.ShellWords;
import dev.recallcheck.internal.run.Layer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that name a layer in a child process. */
final class ExecOptions {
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

  /** Empty without {@code --exec}. */
  Optional<Chosen> chosen() {
    if (command == null) {
      if (oldCommand != null) {
        throw new SetupException("--upgrading-from needs --exec");
      }
      return Optional.empty();
    }
    ChildCommand current = ChildCommand.parse(command);
    Layer.Opener layer = new Bridge(current);
    Layer.Opener oldVersion = layer;
    String flags = " --exec " + ShellWords.quote(current.toString());
    if (oldCommand != null) {
      ChildCommand old = ChildCommand.parse(oldCommand);
      oldVersion = new Bridge(old);
      flags += " --upgrading-from " + ShellWords.quote(old.toString());
    }
    return Optional.of(new Chosen(current.name(), layer, oldVersion, null, null, flags));
  }
}
