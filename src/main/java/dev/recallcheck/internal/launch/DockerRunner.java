package dev.recallcheck.internal.launch;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.exception.NotModifiedException;
import com.github.dockerjava.api.model.ContainerConfig;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.UserThreads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.startupcheck.StartupCheckStrategy;
import org.testcontainers.containers.wait.strategy.WaitAllStrategy;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.utility.DockerImageName;

/** Runs a server in a container. */
final class DockerRunner extends ServerRunner {
  private static final String ANY_ADDRESS = "0.0.0.0";
  private static final String DATA = "/data";
  private static final ExposedPort PORT = ExposedPort.tcp(7000);
  private static final int STOP_SECONDS = 10;

  /** How long something may listen in a new container before it must answer as our server. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  /** A socket in {@code /proc/net/tcp} that listens on every address. */
  private static final Pattern LISTENER = Pattern.compile(": 0+:\\w{4} 0+:0000 0A ");

  private final Supplier<? extends GenericContainer<?>> containers;

  /** Where it comes from, in a sentence. */
  private final String source;

  private ExposedPort port = PORT;
  private @Nullable GenericContainer<?> container;

  DockerRunner(InstallableType type, boolean persistent, String image) {
    super(type, persistent, "Docker, " + image);
    this.containers = () -> new GenericContainer<>(DockerImageName.parse(image));
    this.source = "the image " + image;
  }

  /** With a user's container. A built-in server gets our command there, and any other its own. */
  DockerRunner(
      StartableType type, boolean persistent, Supplier<? extends GenericContainer<?>> containers) {
    super(type, persistent, "Docker");
    this.containers =
        () ->
            UserThreads.guarded(
                "the supplier of the container of " + type,
                () -> Objects.requireNonNull(containers.get(), "it returned null"));
    this.source = "your container";
  }

  @Override
  void start() {
    attempt("start", container == null ? this::create : this::resume);
  }

  private void create() {
    GenericContainer<?> created = define();
    container = created;
    created.start();
    if (type.isOwn()) {
      requireServing(created, created::isRunning);
    } else if (!awaitServing(
        () -> published(created), () -> created.isRunning() && !listens(created))) {
      // A server without data answers as soon as it listens, unless it is out of our reach.
      long end = System.nanoTime() + GRACE.toNanos();
      requireServing(created, () -> created.isRunning() && System.nanoTime() - end < 0);
    }
  }

  private void resume() {
    GenericContainer<?> stopped = Objects.requireNonNull(container);
    stopped.getDockerClient().startContainerCmd(stopped.getContainerId()).exec();
    requireServing(stopped, stopped::isRunning);
  }

  private static boolean listens(GenericContainer<?> running) {
    try {
      return LISTENER.matcher(running.execInContainer("cat", "/proc/net/tcp").getStdout()).find();
    } catch (IOException | RuntimeException unknown) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private GenericContainer<?> define() {
    GenericContainer<?> defined = containers.get();
    if (defined.getContainerId() != null) {
      throw new SetupException(
          "the container of "
              + type
              + " has been started. Supply a new one each time, and leave the start to RecallCheck");
    }
    if (type instanceof InstallableType builtIn) {
      takeOver(defined, builtIn);
    } else if (defined.getExposedPorts().isEmpty()) {
      throw new SetupException(
          "the container of "
              + type
              + " exposes no port. Name the one that it serves on with withExposedPorts");
    } else {
      port = ExposedPort.tcp(defined.getExposedPorts().get(0));
    }
    defined.withCreateContainerCmdModifier(create -> publish(defined, create));
    return defined;
  }

  private void takeOver(GenericContainer<?> defined, InstallableType builtIn) {
    defined.setWorkingDirectory(DATA);
    defined.addEnv("ANONYMIZED_TELEMETRY", "False");
    defined.setStartupCheckStrategy(new Unchecked());
    defined.setExposedPorts(List.of());
    defined.setWaitStrategy(new WaitAllStrategy());
    defined.withCreateContainerCmdModifier(create -> setCommand(defined, builtIn, create));
    program
        .files(ANY_ADDRESS, PORT.getPort())
        .forEach(
            (name, text) -> defined.withCopyToContainer(Transferable.of(text), DATA + "/" + name));
  }

  private void setCommand(
      GenericContainer<?> defined, InstallableType builtIn, CreateContainerCmd create) {
    ContainerConfig image =
        Objects.requireNonNullElseGet(
            defined.getDockerClient().inspectImageCmd(create.getImage()).exec().getConfig(),
            ContainerConfig::new);
    if (defined.getCommandParts().length > 0) {
      image.withCmd(defined.getCommandParts());
    }
    List<String> command = program.command(ANY_ADDRESS, PORT.getPort());
    builtIn.setCommand(create, image, command.subList(1, command.size()));
    create.withStopSignal("SIG" + program.stopSignal()).withExposedPorts(PORT);
  }

  private static void publish(GenericContainer<?> defined, CreateContainerCmd create) {
    // An engine elsewhere must publish the port beyond its own loopback address.
    Ports.Binding binding =
        isLocal(defined) ? Ports.Binding.bindIp(Sockets.LOOPBACK) : Ports.Binding.empty();
    Objects.requireNonNull(create.getHostConfig())
        .withPublishAllPorts(false)
        .withPortBindings(
            Stream.of(Objects.requireNonNull(create.getExposedPorts()))
                .map(exposed -> new PortBinding(binding, exposed))
                .toList());
  }

  private static boolean isLocal(GenericContainer<?> container) {
    InetAddress host = new InetSocketAddress(container.getHost(), 0).getAddress();
    return host != null && host.isLoopbackAddress();
  }

  /** Docker publishes the port some time after a start, and each time another one. */
  private InetSocketAddress published(GenericContainer<?> started) {
    Ports ports = started.getCurrentContainerInfo().getNetworkSettings().getPorts();
    Ports.Binding[] bindings = ports == null ? null : ports.getBindings().get(port);
    String number = bindings == null || bindings.length == 0 ? null : bindings[0].getHostPortSpec();
    address =
        new InetSocketAddress(
            isLocal(started) ? Sockets.LOOPBACK : started.getHost(),
            number == null || number.isEmpty() ? 0 : Integer.parseInt(number));
    return address;
  }

  private void requireServing(GenericContainer<?> started, BooleanSupplier worthWaiting) {
    if (awaitServing(() -> published(started), worthWaiting)) {
      return;
    }
    String cause =
        started.isRunning()
            ? ("it did not answer at %s:%s%s. Either the engine's ports cannot be reached at that host,"
                    + " which TESTCONTAINERS_HOST_OVERRIDE sets, or the image's own command %s")
                .formatted(
                    address.getHostString(),
                    address.getPort(),
                    unready,
                    type.isOwn() ? "serves on another port" : "ignores our arguments")
            : "it exited with status "
                + started.getCurrentContainerInfo().getState().getExitCodeLong();
    throw new SetupException(
        "%s did not start from %s: %s. Its log ends:%s"
            .formatted(type.title(), source, cause, Logs.tail(started.getLogs())));
  }

  @Override
  boolean alive() {
    // Asking the server is many times faster than asking the engine.
    return serves(address) || (container != null && container.isRunning());
  }

  @Override
  String log() {
    return Logs.tail(container == null ? "" : container.getLogs());
  }

  @Override
  void stop() {
    end((docker, id) -> docker.stopContainerCmd(id).withTimeout(STOP_SECONDS).exec());
  }

  @Override
  void kill() {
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
  void replace() {
    close();
    start();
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
          "Docker could not %s %s from %s:%s"
              .formatted(verb, type.title(), source, Logs.tail(String.valueOf(root.getMessage()))),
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
