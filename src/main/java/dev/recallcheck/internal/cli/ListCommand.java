package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.specimens.Target;
import dev.recallcheck.internal.specimens.Targets;
import picocli.CommandLine.Command;

/** {@code recallcheck list}. */
@Command(name = "list", description = "List the built-in targets.")
final class ListCommand extends Subcommand {

  @Override
  public Integer call() {
    int width = Targets.all().stream().mapToInt(target -> target.name().length()).max().orElse(1);
    int servers =
        Targets.all().stream()
            .mapToInt(target -> target.server().toString().length())
            .max()
            .orElse(1);
    String line = "%-" + width + "s  %-" + servers + "s  %s";
    for (Target target : Targets.all()) {
      print(line.formatted(target.name(), target.server(), target.about()));
    }
    return 0;
  }
}
