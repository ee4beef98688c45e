package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Settings;
import dev.recallcheck.internal.search.Status;
import dev.recallcheck.internal.search.Summary;
import dev.recallcheck.internal.specimens.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code recallcheck demo}. */
@Command(name = "demo", description = "Catch three broken layers, then pass the correct ones.")
final class DemoCommand implements Callable<Integer> {
  private static final long SEED = 1;
  private static final List<String> BROKEN =
      List.of("specimen:key-without-user", "specimen:append-race", "specimen:torn-upsert");

  @Mixin Console console = new Console();

  @Override
  public Integer call() throws IOException {
    // Not the working folder, which may be a checkout; kept, so that the replay commands work.
    Path reports = Files.createTempDirectory("recallcheck-demo-");
    boolean asExpected = true;
    for (String name : BROKEN) {
      Summary summary = check(name, null, reports);
      asExpected &= summary.status() == Status.FAIL;
      console.print(
          summary.findings().isEmpty() ? summary.text() : summary.findings().get(0).text());
    }
    for (Map.Entry<String, Integer> correct :
        List.of(Map.entry("redis", 72), Map.entry("chroma", 12))) {
      Summary summary = check(correct.getKey(), correct.getValue(), reports);
      asExpected &= summary.status() == Status.PASS;
      console.print(summary.text());
    }
    return Main.exitCode(asExpected ? Status.PASS : Status.FAIL);
  }

  private Summary check(String name, @Nullable Integer scenarios, Path reports) {
    Target target = BuiltIn.named(name);
    console.print("\n== " + name + ": " + target.about());
    try (Engine engine = BuiltIn.start(target, console::announce)) {
      return engine.check(
          new Settings(
              name,
              SEED,
              null,
              scenarios,
              true,
              EnumSet.allOf(Fault.class),
              reports,
              file -> ReplayLine.of(file, "")));
    }
  }
}
