package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Summary;
import dev.recallcheck.internal.specimens.Target;
import dev.recallcheck.internal.specimens.Targets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;

/** {@code recallcheck demo}. */
@Command(name = "demo", description = "Catch four broken layers, then pass the correct ones.")
final class DemoCommand extends Subcommand {
  private static final long SEED = 1;

  @Override
  public Integer call() throws IOException {
    // Not the working folder, which may be a checkout; kept, so that the replay commands work.
    Path reports = Files.createTempDirectory("recallcheck-demo-");
    boolean asExpected = true;
    for (Targets.Demo demo : Targets.demo()) {
      Target target = demo.target();
      print("\n== " + target.name() + ": " + target.about());
      try (Engine engine = BuiltIn.start(target, this::announce)) {
        Summary summary =
            engine.check(BuiltIn.settings(target.name(), SEED, null, demo.scenarios(), reports));
        asExpected &= summary.status() == (demo.broken() ? Status.FAIL : Status.PASS);
        boolean caught = demo.broken() && !summary.findings().isEmpty();
        print(caught ? summary.findings().get(0).text() : summary.text());
      }
    }
    return Main.exitCode(asExpected ? Status.PASS : Status.FAIL);
  }
}
