package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.bridge.ShellWords;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.launch.ServerTypes;
import java.util.ListResourceBundle;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where the server comes from. */
final class ServerOptions {
  /** What the flags' help says of the types of server. It is inserted by {@code ${bundle:KEY}}. */
  static final class Help extends ListResourceBundle {
    @Override
    protected Object[][] getContents() {
      return new Object[][] {
        {"servers.names", String.join("|", ServerTypes.names())},
        {"servers.example", ServerTypes.names().get(0)},
        {"servers.emptied", ServerTypes.titles(ServerType::emptied)},
        {"servers.withOptionalPersistence", ServerTypes.titles(ServerType::persistenceIsOptional)},
        {"servers.searchTimes", searchTimes()}
      };
    }

    private static String searchTimes() {
      return ServerTypes.all().stream()
          .filter(type -> !type.searchTime().equals(ServerType.USUAL_SEARCH_TIME))
          .map(type -> type.searchTime().toSeconds() + "s on " + type.title() + ", ")
          .collect(
              Collectors.joining("", "", "else " + ServerType.USUAL_SEARCH_TIME.toSeconds() + "s"));
    }
  }

  @Option(
      names = "--url",
      paramLabel = "URL",
      description =
          "Your own HTTP service, or your own ${bundle:servers.emptied}, whose database must be empty.")
  @Nullable String url;

  @Option(
      names = "--runtime",
      paramLabel = "auto|process|docker",
      description = "How to run the server.")
  ServerSpec.Launch runtime = ServerSpec.Launch.AUTO;

  @Option(names = "--image", paramLabel = "IMAGE", description = "The Docker image to use.")
  @Nullable String image;

  ServerSpec spec(ServerType type, boolean persistent) {
    if (type.isService() && url != null) {
      Secrets.rememberInside(url);
    }
    return new ServerSpec(type, runtime, url, image, persistent).applicable();
  }

  /** The address of the user's service, without its secrets; null for any other server. */
  @Nullable PastableArgument shownService(ServerType type) {
    return type.isService() && url != null ? PastableArgument.url(url) : null;
  }

  /** What a replay command needs in order to meet the same server again. */
  String replayFlags(ServerType type) {
    PastableArgument service = shownService(type);
    return (service == null ? "" : " --url " + service.inShell())
        + flag("--runtime", runtime == ServerSpec.Launch.AUTO ? null : Words.of(runtime))
        + flag("--image", image);
  }

  private static String flag(String name, @Nullable String value) {
    return value == null ? "" : " " + name + " " + ShellWords.quote(value);
  }
}
