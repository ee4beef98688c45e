package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.bridge.ChildCommand;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.report.RegressionTest;
import org.jspecify.annotations.Nullable;

/** The regression test for a layer in Python. */
final class Pytest {
  private Pytest() {}

  /** Null unless the layer seems to be written in Python. */
  static @Nullable RegressionTest of(LayerOptions layer, @Nullable String shownUrl) {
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
    String arguments = command(layer.command);
    if (layer.oldCommand != null) {
      arguments += ", upgrading_from=" + command(layer.oldCommand);
    }
    if (layer.model != null) {
      arguments += ", contract=" + RegressionTest.python(layer.model.toString());
    }
    if (shownUrl != null) {
      arguments += ", url=" + RegressionTest.python(shownUrl);
    }
    return test("", arguments);
  }

  private static String command(String words) {
    return RegressionTest.python(ChildCommand.parse(words).toString());
  }

  private static RegressionTest test(String setUp, String arguments) {
    return new RegressionTest(
        RegressionTest.Framework.PYTEST, Show.visible(setUp), Show.visible(arguments));
  }
}
