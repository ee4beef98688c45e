package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.init.Installation;
import dev.recallcheck.internal.init.Language;
import dev.recallcheck.internal.init.StarterProject;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Memory;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code recallcheck init}. */
@Command(
    name = "init",
    description = "Write an adapter, a contract and a test that pass. Nothing is overwritten.",
    footer = "%nExample:%n  recallcheck init python --memory ${bundle:memories.example}")
final class InitCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "java|python|node",
      description =
          "The language of the files. Default: that of the folder's build file, else java.")
  @Nullable Language language;

  @Option(
      names = "--memory",
      paramLabel = "${bundle:memories.names}",
      description = "The kind of layer. Default: ${bundle:memories.first}.")
  String name = Memories.first().name();

  @Option(names = "--dir", paramLabel = "DIR", description = "Where to write. Default: here.")
  Path dir = Path.of("");

  @Override
  public Integer call() {
    String problem =
        "--memory is " + String.join(" or ", Memories.names()) + ", not " + Show.quoted(name);
    Memory memory = Memories.named(name).orElseThrow(() -> new SetupException(problem));
    Language chosen = language == null ? Language.of(dir) : language;
    print(new StarterProject(chosen, memory, dir, Installation.running()).write());
    return 0;
  }
}
