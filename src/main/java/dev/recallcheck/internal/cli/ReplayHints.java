package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.bridge.ChildCommand;
import dev.recallcheck.internal.bridge.ShellWords;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.launch.ServerSet;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.report.RegressionTest;
import dev.recallcheck.internal.triage.ReplayHint;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says how to replay a report of this command: in a shell, and in a test for a layer in Python. */
final class ReplayHints {
  private ReplayHints() {}

  /** For a built-in target on its usual server. */
  static ReplayHint plain() {
    return new ReplayHint(command(""), null);
  }

  static ReplayHint of(LayerOptions layer, ServerOptions server, ServerSet type) {
    String flags =
        flag("--exec", layer.command)
            + flag("--upgrading-from", layer.oldCommand)
            + server.replayFlags(type);
    return new ReplayHint(command(flags), pytest(layer, type, server.shownServices(type)));
  }

  private static String flag(String name, @Nullable String command) {
    return command == null ? "" : " " + name + " " + PastableArgument.command(command).inShell();
  }

  private static List<String> command(String flags) {
    // A front that starts us, such as the pytest call, knows better how its users replay.
    String own = System.getProperty("recallcheck.replay");
    return own != null
        ? List.of(Secrets.hide(own).split("\\{}", -1))
        : List.of(program() + " replay ", flags);
  }

  private static String program() {
    String named = System.getProperty("recallcheck.command");
    String classPath = System.getProperty("java.class.path", "");
    if (named == null && classPath.endsWith(".jar") && !classPath.contains(File.pathSeparator)) {
      return "java -jar " + ShellWords.quote(classPath);
    }
    return ShellWords.quote(named == null ? "./recallcheck" : named);
  }

  /** Null unless the layer seems to be written in Python. */
  private static @Nullable RegressionTest pytest(
      LayerOptions layer, ServerSet servers, Map<ServerType, PastableArgument> urls) {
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
    Map<String, PastableArgument> arguments = new LinkedHashMap<>();
    arguments.put("", PastableArgument.command(layer.command));
    if (layer.oldCommand != null) {
      arguments.put(", upgrading_from=", PastableArgument.command(layer.oldCommand));
    }
    if (layer.model != null) {
      arguments.put(", contract=", new PastableArgument(layer.model.toString()));
    }
    StringBuilder code = new StringBuilder();
    arguments.forEach((name, value) -> code.append(name).append(value.inPython()));
    if (!urls.isEmpty()) {
      code.append(", url=").append(inPython(servers, urls));
    }
    boolean usesVariable =
        Stream.concat(arguments.values().stream(), urls.values().stream())
            .anyMatch(PastableArgument::hasVariable);
    return test(usesVariable ? "import os" : "", code.toString());
  }

  /** One server's URL as it is, and those of several by their names. */
  private static String inPython(ServerSet servers, Map<ServerType, PastableArgument> urls) {
    if (!servers.several()) {
      return urls.values().iterator().next().inPython();
    }
    StringJoiner dict = new StringJoiner(", ", "{", "}");
    urls.forEach(
        (type, url) -> dict.add(RegressionTest.python(type.toString()) + ": " + url.inPython()));
    return dict.toString();
  }

  private static RegressionTest test(String setUp, String arguments) {
    return new RegressionTest(
        RegressionTest.Framework.PYTEST, Show.visible(setUp), Show.visible(arguments));
  }
}
