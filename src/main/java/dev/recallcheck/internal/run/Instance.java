package dev.recallcheck.internal.run;

import dev.recallcheck.internal.gate.Port;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.provider.ProviderAccess;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One instance of the layer with its port on the gate for each server. */
final class Instance {
  final int number;
  volatile @Nullable Layer layer;
  volatile boolean crashed;

  /** Whether its process has died or has broken the protocol. */
  volatile boolean broken;

  private final Map<LiveServer, Port> ports;
  private final ProviderAccess provider;
  private String trace = "";

  /** {@code ports} is empty if the instance does not go through the gate. */
  Instance(int number, Map<LiveServer, Port> ports, ProviderAccess provider) {
    this.provider = provider;
    this.number = number;
    this.ports = ports;
  }

  /** How many replies of this server the gate has given it. */
  long served(LiveServer server) {
    return port(server).map(Port::served).orElse(0L);
  }

  /** What the gate has had against its requests, if anything. */
  @Nullable String trouble() {
    return trouble(ports.keySet()).orElse(null);
  }

  /** The same for its requests to these servers. */
  Optional<String> trouble(Collection<LiveServer> servers) {
    return servers.stream().flatMap(server -> port(server).map(Port::trouble).stream()).findFirst();
  }

  /** Notes an exception that no fault excuses. */
  synchronized void threw(Throwable thrown) {
    trace = trace.isEmpty() ? Thrown.trace(thrown) : trace;
  }

  /** The end of its log, or where its first exception came from, as {@link Layer#log} gives it. */
  synchronized String log() {
    return layer().traits().child() ? layer().log() : trace;
  }

  /** Closes its connections to a server, and says how many there were. */
  int sever(LiveServer server) {
    return port(server).map(Port::sever).orElse(0);
  }

  private Optional<Port> port(LiveServer server) {
    return Optional.ofNullable(ports.get(server));
  }

  Layer layer() {
    return Objects.requireNonNull(layer);
  }

  /** A layer that is shut down may flush; one that crashed or hangs is cut off first. */
  void close(boolean inGoodOrder) {
    Layer open = layer;
    boolean abrupt = crashed || !inGoodOrder;
    try {
      if (abrupt) {
        ports.values().forEach(Port::cutOff);
      }
      if (open != null) {
        open.close(abrupt);
      }
    } finally {
      ports.values().forEach(Port::close);
      provider.close();
    }
  }
}
