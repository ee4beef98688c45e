package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.bridge.ChildCommand;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.report.RegressionTest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The regression test for a layer in Python. */
final class Pytest {
  private Pytest() {}

  /** Null unless the layer seems to be written in Python. */
  static @Nullable RegressionTest of(LayerOptions layer, @Nullable Pasted url) {
    // The pytest call knows the adapter's class, where we see only a command.
    String given = System.getProperty("recallcheck.pytest.arguments");
    if (given != null) {
      return test(System.getProperty("recallcheck.pytest.import", ""), Secrets.hide(given));
    }
    if (layer.command == null
        || ChildCommand.parse(layer.command).words().stream()
            .noneMatch(word -> word.matches("(.*/)?python[\\d.]*|.*\\.py"))) {
      return null;
    }
    Map<String, Pasted> arguments = new LinkedHashMap<>();
    arguments.put("", Pasted.command(layer.command));
    if (layer.oldCommand != null) {
      arguments.put(", upgrading_from=", Pasted.command(layer.oldCommand));
    }
    if (layer.model != null) {
      arguments.put(", contract=", new Pasted(layer.model.toString()));
    }
    if (url != null) {
      arguments.put(", url=", url);
    }
    return test(
        arguments.values().stream().anyMatch(Pasted::hasVariable) ? "import os" : "",
        arguments.entrySet().stream()
            .map(argument -> argument.getKey() + argument.getValue().inPython())
            .collect(Collectors.joining()));
  }

  private static RegressionTest test(String setUp, String arguments) {
    return new RegressionTest(
        RegressionTest.Framework.PYTEST, Show.visible(setUp), Show.visible(arguments));
  }
}
