package dev.recallcheck.internal.server;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.exception.NotModifiedException;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import dev.recallcheck.internal.SetupException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.startupcheck.StartupCheckStrategy;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.utility.DockerImageName;

/** Runs a server in a container. No other class loads Testcontainers. */
final class DockerRunner implements Runner {
  private static final String ANY_ADDRESS = "0.0.0.0";
  private static final String DATA = "/data";
  private static final ExposedPort PORT = ExposedPort.tcp(7000);
  private static final int STOP_SECONDS = 10;

  private final Program program;
  private final String image;
  private @Nullable GenericContainer<?> container;
  private volatile InetSocketAddress address = Sockets.loopback(0);

  DockerRunner(Program program, String image) {
    this.program = program;
    this.image = image;
  }

  @Override
  public void start() {
    attempt(
        "start",
        () -> {
          if (container == null) {
            container = define();
            container.start();
          } else {
            container.getDockerClient().startContainerCmd(container.getContainerId()).exec();
          }
          awaitServing(container);
        });
  }

  private GenericContainer<?> define() {
    GenericContainer<?> defined = new GenericContainer<>(DockerImageName.parse(image));
    defined.setWorkingDirectory(DATA);
    defined.addEnv("ANONYMIZED_TELEMETRY", "False");
    defined.setStartupCheckStrategy(new Unchecked());
    defined.withCreateContainerCmdModifier(this::configure);
    program
        .files(ANY_ADDRESS, PORT.getPort())
        .forEach(
            (name, text) -> defined.withCopyToContainer(Transferable.of(text), DATA + "/" + name));
    return defined;
  }

  private void configure(CreateContainerCmd create) {
    List<String> words = new ArrayList<>(program.arguments(ANY_ADDRESS, PORT.getPort()));
    if (program.keepsEntrypoint()) {
      words.add(0, program.executable());
    } else {
      create.withEntrypoint(program.executable());
    }
    create.withCmd(words).withExposedPorts(PORT);
    Objects.requireNonNull(create.getHostConfig())
        .withPublishAllPorts(false)
        .withPortBindings(new PortBinding(Ports.Binding.bindIp(Sockets.LOOPBACK), PORT));
  }

  private void awaitServing(GenericContainer<?> started) {
    Ports ports = started.getCurrentContainerInfo().getNetworkSettings().getPorts();
    // A container that has exited already has no port.
    Ports.Binding[] bindings = ports == null ? null : ports.getBindings().get(PORT);
    if (bindings != null && bindings.length > 0) {
      int port = Integer.parseInt(bindings[0].getHostPortSpec());
      address = Sockets.loopback(port);
      if (Readiness.await(program, address, started::isRunning)) {
        return;
      }
    }
    String cause =
        started.isRunning()
            ? "it did not answer on this machine's loopback address"
            : "it exited with status "
                + started.getCurrentContainerInfo().getState().getExitCodeLong();
    throw new SetupException(
        "%s did not start from the image %s: %s. Its log ends:%s"
            .formatted(program.title(), image, cause, Logs.tail(started.getLogs())));
  }

  @Override
  public boolean alive() {
    // Asking the server is many times faster than asking the engine.
    return program.serves(address) || (container != null && container.isRunning());
  }

  @Override
  public String log() {
    return Logs.tail(container == null ? "" : container.getLogs());
  }

  @Override
  public void stop() {
    end((docker, id) -> docker.stopContainerCmd(id).withTimeout(STOP_SECONDS).exec());
  }

  @Override
  public void kill() {
    end((docker, id) -> docker.killContainerCmd(id).exec());
    // This waits until the engine knows that the container has ended.
    stop();
  }

  private void end(BiConsumer<DockerClient, String> command) {
    GenericContainer<?> running = Objects.requireNonNull(container);
    attempt(
        "stop",
        () -> {
          try {
            command.accept(running.getDockerClient(), running.getContainerId());
          } catch (NotModifiedException | ConflictException ignored) {
            // It has ended already.
          }
        });
  }

  @Override
  public void replace() {
    close();
    start();
  }

  @Override
  public InetSocketAddress address() {
    return address;
  }

  @Override
  public String origin() {
    return "Docker, " + image;
  }

  @Override
  public void close() {
    GenericContainer<?> old = container;
    container = null;
    if (old != null) {
      attempt("remove", old::stop);
    }
  }

  private void attempt(String verb, Runnable action) {
    try {
      action.run();
    } catch (SetupException e) {
      throw e;
    } catch (RuntimeException e) {
      Throwable root = e;
      while (root.getCause() != null) {
        root = root.getCause();
      }
      throw new SetupException(
          "Docker could not %s %s from the image %s:%s"
              .formatted(
                  verb, program.title(), image, Logs.tail(String.valueOf(root.getMessage()))),
          e);
    }
  }

  /** Testcontainers would remove a container that exits at once, and its log with it. */
  private static final class Unchecked extends StartupCheckStrategy {
    @Override
    public StartupStatus checkStartupState(DockerClient docker, String id) {
      return StartupStatus.SUCCESSFUL;
    }
  }
}
