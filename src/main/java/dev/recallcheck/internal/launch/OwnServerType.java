package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.UserThreads;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.gate.FramedWire;
import dev.recallcheck.internal.gate.GatedWire;
import dev.recallcheck.spi.Program;
import dev.recallcheck.spi.ServerAction;
import dev.recallcheck.spi.Wire;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A server that a user's test declares. One that is read from a report has only its name.
 *
 * @param local how to run it, unless it is in a container
 * @param readiness throws until it serves; null if its wire can tell
 * @param cleaner null if it is replaced for each scenario
 */
public record OwnServerType(
    String name,
    @Nullable Wire wire,
    @Nullable Program local,
    @Nullable ServerAction readiness,
    @Nullable ServerAction cleaner)
    implements StartableType {

  /** What its name follows in a report. */
  static final String PREFIX = "own:";

  public static OwnServerType named(String name, @Nullable Wire wire) {
    if (!name.matches("[a-z][a-z0-9-]{0,31}")) {
      throw new SetupException(
          "a server's name is up to 32 of a-z, 0-9 and -, and begins with a letter, unlike "
              + Show.quoted(name));
    }
    if (ServerTypes.find(name).isPresent()) {
      throw new SetupException("the server " + name + " is built in, so give yours another name");
    }
    return new OwnServerType(name, wire, null, null, null);
  }

  @Override
  public String toString() {
    return name;
  }

  @Override
  public boolean isOwn() {
    return true;
  }

  /** RecallCheck cannot turn it off, but the user can say that it is. */
  @Override
  public boolean persistenceIsOptional() {
    return true;
  }

  @Override
  public boolean forks() {
    return true;
  }

  @Override
  public LiveServer open(ServerSpec spec, Consumer<String> announce, Environment environment) {
    boolean byProgram = spec.source() == null && spec.launch() != ServerSpec.Launch.DOCKER;
    if (local != null && spec.url() == null && byProgram) {
      return new ProcessRunner(this, spec.persistent(), List.of(), environment).serve(false);
    }
    if (local == null && spec.url() == null && spec.source() instanceof ServerSpec.Container own) {
      DockerEngine.require(environment);
      return new DockerRunner(this, spec.persistent(), own.supplier()).serve(false);
    }
    throw new SetupException(
        "the server %s needs either runBy(Program) or in(container), and takes no URL, image or executable"
            .formatted(name));
  }

  @Override
  public Program program(String identity, boolean persistent) {
    String what = "the program of " + name;
    return new Program() {
      @Override
      public List<String> command(String host, int port) {
        List<String> words =
            UserThreads.guarded(
                what, () -> new ArrayList<>(List.copyOf(given().command(host, port))));
        if (words.isEmpty()) {
          throw new SetupException(what + " has an empty command");
        }
        words.set(0, Environment.current().require(words.get(0), OwnServerType.this).toString());
        return words;
      }

      @Override
      public Map<String, String> files(String host, int port) {
        return UserThreads.guarded(what, () -> Map.copyOf(given().files(host, port)));
      }

      @Override
      public String stopSignal() {
        return UserThreads.guarded(what, () -> given().stopSignal());
      }
    };
  }

  private Program given() {
    return Objects.requireNonNull(local);
  }

  @Override
  public boolean serves(Socket socket, String identity) throws IOException {
    if (!newWire().serves(socket)) {
      return false;
    }
    if (readiness != null) {
      String host = socket.getInetAddress().getHostAddress();
      URI url = URI.create(newWire().scheme() + "://" + host + ":" + socket.getPort());
      Exception unready =
          UserThreads.guarded("readyWhen of " + name, () -> failureOf(readiness, url));
      if (unready != null) {
        throw new IOException(UserThreads.threw("readyWhen", unready).getMessage());
      }
    }
    return true;
  }

  private static @Nullable Exception failureOf(ServerAction action, URI url) {
    try {
      action.on(url);
      return null;
    } catch (Exception e) {
      return e;
    }
  }

  @Override
  public StartedServer started(ServerRunner runner, boolean pinned) {
    return new StartedOwnServer(this, runner);
  }

  GatedWire newWire() {
    Wire declared = Objects.requireNonNull(wire);
    return declared
        .framing()
        .<GatedWire>map(framing -> new FramedWire(declared.scheme(), framing))
        .orElseGet(() -> GatedWire.of(declared.scheme()));
  }
}
