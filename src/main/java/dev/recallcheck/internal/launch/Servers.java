package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.launch.ServerSpec.Launch;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** Provides a real server from the first source that has one. */
public record Servers(
    InstallableType type, ServerSpec spec, Consumer<String> announce, Environment environment) {

  /**
   * Returns a server that is ready and empty.
   *
   * @param announce told of anything slow or lasting, such as an install
   * @throws SetupException if there is none to be had
   */
  public static LiveServer start(ServerSpec spec, Consumer<String> announce) {
    if (spec.started()) {
      OperatingSystem.requireUnix();
    }

    return spec.type().open(spec, announce, Environment.current());
  }

  LiveServer launch() {
    if (spec.source() instanceof ServerSpec.Executable program) {
      if (spec.launch() == Launch.DOCKER) {
        throw new SetupException("A program needs the process runtime, not the docker runtime.");
      }
      Path file = environment.require(program.name(), type);
      String origin = "process, " + Show.visible(String.valueOf(file.getFileName()));
      return new ProcessRunner(
              type, spec.persistent(), List.of(file.toString()), environment, origin)
          .serve(false);
    }
    if (spec.source() != null && spec.launch() == Launch.PROCESS) {
      throw new SetupException("An image needs the docker runtime, not the process runtime.");
    }
    if (spec.source() != null || spec.launch() == Launch.DOCKER) {
      DockerEngine.require(environment);
      return spec.source() instanceof ServerSpec.Container own
          ? new DockerRunner(type, spec.persistent(), own.supplier()).serve(false)
          : inDocker();
    }
    Optional<Path> onPath = environment.find(type.distribution().executable());
    if (onPath.isEmpty()) {
      return ofOurChoice();
    }
    Optional<String> lack = type.lackOf(onPath.get());
    try {
      if (lack.isPresent()) {
        return ofOurChoice();
      }
    } catch (SetupException e) {
      announce.accept(
          "%s\nUsing %s, which lacks %s.".formatted(e.getMessage(), onPath.get(), lack.get()));
    }
    return inProcess(List.of(onPath.get().toString()), false);
  }

  private LiveServer ofOurChoice() {
    if (spec.launch() == Launch.AUTO && DockerEngine.listens(environment)) {
      try {
        return inDocker();
      } catch (SetupException e) {
        // An engine may answer and yet have no way to its registry.
        announce.accept(e.getMessage() + "\nUsing a local process instead.");
      }
    }
    Installer installer =
        new Installer(type.toString(), type.distribution(), environment, announce);
    return inProcess(installer.provide(), true);
  }

  private LiveServer inDocker() {
    String official = type.distribution().image();
    String variable = "RECALLCHECK_" + type.toString().toUpperCase(Locale.ROOT) + "_IMAGE";
    String image =
        spec.source() instanceof ServerSpec.Image chosen
            ? chosen.name()
            : environment.get(variable).orElse(official);
    announce.accept("Starting " + image + " in Docker, which first pulls it if it is missing.");
    return new DockerRunner(type, spec.persistent(), image).serve(image.equals(official));
  }

  private LiveServer inProcess(List<String> command, boolean pinned) {
    return new ProcessRunner(type, spec.persistent(), command, environment).serve(pinned);
  }
}
