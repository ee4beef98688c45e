package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.launch.ServerSpec.Launch;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Provides a real server from the first source that has one. */
public final class Servers {
  private final ServerSpec spec;
  private final Consumer<String> announce;
  private final Environment environment;
  private final Program program;

  private Servers(ServerSpec spec, Consumer<String> announce, Environment environment) {
    this.spec = spec;
    this.announce = announce;
    this.environment = environment;
    this.program =
        spec.type() == ServerType.REDIS ? new RedisProgram(spec.persistent()) : new ChromaProgram();
  }

  /**
   * Returns a server that is ready and empty.
   *
   * @param announce told of anything slow or lasting, such as an install
   * @throws SetupException if there is none to be had
   */
  public static LiveServer start(ServerSpec spec, Consumer<String> announce) {
    return start(spec, announce, Environment.current());
  }

  static LiveServer start(ServerSpec spec, Consumer<String> announce, Environment environment) {
    ServerType kind = spec.type();
    String url = spec.url();
    if (!kind.emptied() && (spec.image() != null || spec.launch() == Launch.DOCKER)) {
      throw new SetupException("Only redis and chroma run in Docker, not the server " + kind + ".");
    }
    if (url == null) {
      return switch (kind) {
        case REDIS, CHROMA -> new Servers(spec, announce, environment).startOwn();
        case HTTP -> throw new SetupException("The server http needs the --url of your service.");
        case NONE -> new NoServer();
      };
    }
    return switch (kind) {
      case REDIS -> new SuppliedRedis(ServerUrl.parse(kind, url)).borrow();
      case CHROMA -> new SuppliedChroma(ServerUrl.parse(kind, url)).borrow();
      case HTTP -> HttpService.at(ServerUrl.parse(kind, url));
      case NONE ->
          throw new SetupException("The server none takes no URL; for a service, choose http.");
    };
  }

  private LiveServer startOwn() {
    if (spec.image() != null && spec.launch() == Launch.PROCESS) {
      throw new SetupException("An image needs the docker runtime, not the process runtime.");
    }
    if (spec.image() != null || spec.launch() == Launch.DOCKER) {
      if (!DockerEngine.listens(environment)) {
        throw new SetupException(
            "No Docker engine answers. Start Docker, set DOCKER_HOST, or use the process runtime.");
      }
      return inDocker();
    }
    Optional<Path> onPath = environment.find(program.executable());
    if (onPath.isPresent()) {
      return inProcess(List.of(onPath.get().toString()), false);
    }
    if (spec.launch() == Launch.AUTO && DockerEngine.listens(environment)) {
      try {
        return inDocker();
      } catch (SetupException e) {
        // An engine may answer and yet have no way to its registry.
        announce.accept(e.getMessage() + "\nUsing a local process instead.");
      }
    }
    return inProcess(program.install(new Installer(environment, announce)), true);
  }

  private LiveServer inDocker() {
    String image =
        Optional.ofNullable(spec.image())
            .or(() -> environment.get("RECALLCHECK_" + spec.type().name() + "_IMAGE"))
            .orElse(program.officialImage());
    announce.accept("Starting " + image + " in Docker, which first pulls it if it is missing.");
    return serve(new DockerRunner(program, image), image.equals(program.officialImage()));
  }

  private LiveServer inProcess(List<String> command, boolean pinned) {
    return serve(new ProcessRunner(program, command, environment, Sockets::freePort), pinned);
  }

  private LiveServer serve(Runner runner, boolean pinned) {
    try {
      runner.start();
      return program.manage(runner, pinned);
    } catch (RuntimeException e) {
      try (runner) {
        throw e;
      }
    }
  }
}
