package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.specimens.Target;
import dev.recallcheck.internal.specimens.Targets;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code recallcheck list}. */
@Command(name = "list", description = "List the built-in targets.")
final class ListCommand implements Runnable {
  @Mixin Console console = new Console();

  @Override
  public void run() {
    int width = Targets.all().stream().mapToInt(target -> target.name().length()).max().orElse(1);
    for (Target target : Targets.all()) {
      console.print(
          String.format(
              "%-" + width + "s  %-6s  %s", target.name(), target.server(), target.about()));
    }
  }
}
