package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.bridge.ShellWords;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.launch.ServerSet;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.launch.StartableType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.ListResourceBundle;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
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
          "Your own HTTP service, or your own ${bundle:servers.emptied}, whose database must be empty. With several servers: NAME=URL, once for each that is yours.")
  List<String> urls = List.of();

  @Option(
      names = "--runtime",
      paramLabel = "auto|process|docker",
      description = "How to run each server that has no URL. Default: auto.")
  ServerSpec.Launch runtime = ServerSpec.Launch.AUTO;

  @Option(
      names = "--image",
      paramLabel = "IMAGE",
      description = "The Docker image to use. With several servers: NAME=IMAGE.")
  List<String> images = List.of();

  @Option(
      names = "--program",
      paramLabel = "PROGRAM",
      description =
          "A program that stands in for the server's own, and takes the same arguments. With several servers: NAME=PROGRAM.")
  List<String> programs = List.of();

  /** A flag that names no server holds for each that it can. If it can for none, it is refused. */
  List<ServerSpec> specs(ServerSet servers, boolean persistent) {
    Map<ServerType, String> url = byServer("--url", urls, servers);
    Map<ServerType, ServerSpec.Source> source = sources(servers);
    List<ServerType> started = started(servers);
    List<ServerSpec> specs = new ArrayList<>();
    for (ServerType type : servers.members()) {
      if (type.isService() && url.containsKey(type)) {
        Secrets.rememberInside(url.get(type));
      }
      boolean takesRuntime = started.contains(type) || started.isEmpty();
      boolean takesPersistence =
          (started.contains(type) && type.persistenceIsOptional()) || !canDropPersistence(servers);
      ServerSpec.Launch launch = takesRuntime ? runtime : ServerSpec.Launch.AUTO;
      specs.add(
          new ServerSpec(
                  type, launch, url.get(type), source.get(type), persistent || !takesPersistence)
              .applicable());
    }
    return specs;
  }

  private Map<ServerType, ServerSpec.Source> sources(ServerSet servers) {
    Map<ServerType, ServerSpec.Source> sources = new HashMap<>();
    byServer("--image", images, servers)
        .forEach((type, image) -> sources.put(type, new ServerSpec.Image(image)));
    byServer("--program", programs, servers)
        .forEach(
            (type, program) -> {
              if (sources.put(type, new ServerSpec.Executable(program)) != null) {
                throw new SetupException("give --image or --program for " + type + ", not both");
              }
            });
    return sources;
  }

  /** Whether RecallCheck runs a server that can be told to write nothing to disk. */
  boolean canDropPersistence(ServerSet servers) {
    return started(servers).stream().anyMatch(ServerType::persistenceIsOptional);
  }

  private List<ServerType> started(ServerSet servers) {
    Map<ServerType, String> url = byServer("--url", urls, servers);
    return servers.members().stream()
        .filter(type -> type instanceof StartableType && !url.containsKey(type))
        .toList();
  }

  /** The addresses of the user's services, without their secrets. */
  Map<ServerType, PastableArgument> shownServices(ServerSet servers) {
    Map<ServerType, PastableArgument> shown = new LinkedHashMap<>();
    byServer("--url", urls, servers)
        .forEach(
            (type, url) -> {
              if (type.isService()) {
                shown.put(type, PastableArgument.url(url));
              }
            });
    return shown;
  }

  /** What a replay command needs in order to meet the same servers again. */
  String replayFlags(ServerSet servers) {
    StringBuilder flags = new StringBuilder(servers.several() ? " --server " + servers : "");
    for (Map.Entry<ServerType, PastableArgument> service : shownServices(servers).entrySet()) {
      String name = servers.several() ? service.getKey() + "=" : "";
      flags.append(" --url ").append(name).append(service.getValue().inShell());
    }
    if (runtime != ServerSpec.Launch.AUTO) {
      flags.append(" --runtime ").append(Words.of(runtime));
    }
    images.forEach(image -> flags.append(" --image ").append(ShellWords.quote(image)));
    programs.forEach(program -> flags.append(" --program ").append(ShellWords.quote(program)));
    return flags.toString();
  }

  /**
   * The values of a flag, each NAME=VALUE or for the only server. No error quotes one, since it may
   * hold a secret.
   */
  private static Map<ServerType, String> byServer(
      String flag, List<String> values, ServerSet servers) {
    Map<ServerType, String> byServer = new LinkedHashMap<>();
    for (String value : values) {
      String[] parts = value.split("=", 2);
      Optional<ServerType> named =
          parts.length == 2 ? ServerTypes.find(parts[0]) : Optional.empty();
      if (named.isEmpty() && servers.several()) {
        throw new SetupException(
            "with several servers, %s must say which it is for: begin its value with %s"
                .formatted(
                    flag,
                    ServerTypes.choice(servers.names().stream().map(name -> name + "=").toList())));
      }
      ServerType type = named.orElse(servers.members().get(0));
      if (!servers.members().contains(type)) {
        throw new SetupException(
            "%s is given for %s, and the layer runs on %s".formatted(flag, type, servers));
      }
      if (byServer.put(type, named.isPresent() ? parts[1] : value) != null) {
        throw new SetupException(flag + " is given twice for " + type);
      }
    }
    return byServer;
  }
}
