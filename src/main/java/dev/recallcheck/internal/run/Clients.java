package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Port;
import dev.recallcheck.internal.gate.Protocol;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.model.WordEmbedder;
import dev.recallcheck.internal.server.LiveServer;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The layer instance behind each client of one run. */
final class Clients {
  private static final SecureRandom NAMESPACES = new SecureRandom();

  private final Rig rig;
  private final Time time;
  private final Dispatcher dispatcher;
  private final String namespace = "rc" + HexFormat.of().toHexDigits(NAMESPACES.nextLong());
  private final Map<Integer, Instance> instances = new TreeMap<>();
  private final Set<Integer> upgraded = new HashSet<>();
  private boolean old;
  private int embedderVersion = 1;
  private int opened;

  /** Why an instance could not be opened. */
  static final class OpenFailed extends Exception {
    private static final long serialVersionUID = 1L;

    OpenFailed(String message, Throwable cause) {
      super(message, cause);
    }
  }

  private record RunContext(
      @Override int port,
      String scheme,
      @Override String namespace,
      @Override Clock clock,
      @Override Embedder embedder)
      implements Context {
    @Override
    public String host() {
      return "127.0.0.1";
    }

    @Override
    public URI url() {
      return URI.create(scheme + "://" + host() + ":" + port);
    }
  }

  Clients(Rig rig, Time time, Dispatcher dispatcher, boolean startsOld) {
    this.rig = rig;
    this.time = time;
    this.dispatcher = dispatcher;
    this.old = startsOld;
  }

  String namespace() {
    return namespace;
  }

  Collection<Instance> open() {
    return instances.values();
  }

  /** The client's instance, which is opened if it has none or if its last one crashed. */
  Instance of(int client) throws OpenFailed {
    int seat = seat(client);
    Instance instance = instances.get(seat);
    if (instance != null && !instance.crashed()) {
      return instance;
    }
    close(seat, false);
    LiveServer server = rig.server();
    Instance fresh =
        new Instance(
            ++opened, self -> Port.open(server, dispatcher.lane(self, this::note), time::offset));
    instances.put(seat, fresh);
    String scheme = server.protocol() == Protocol.RESP ? "redis" : "http";
    Context context =
        new RunContext(
            fresh.port().number(),
            scheme,
            namespace,
            time.clock(),
            WordEmbedder.version(embedderVersion));
    Layer.Opener version =
        old && !upgraded.contains(seat) ? rig.subject().oldVersion() : rig.subject().layer();
    try {
      fresh.opened(Threads.within(Rig.HANG_LIMIT.multipliedBy(3), () -> version.open(context)));
      return fresh;
    } catch (ExecutionException e) {
      throw new OpenFailed(Threads.describe(Objects.requireNonNullElse(e.getCause(), e)), e);
    } catch (TimeoutException e) {
      throw new OpenFailed(
          "it was still opening after " + Show.duration(Rig.HANG_LIMIT.multipliedBy(3)), e);
    }
  }

  private void note(Exchange exchange) {
    if (rig.server().protocol() == Protocol.HTTP) {
      rig.footprint().note(exchange, namespace);
    }
  }

  void upgradeEmbedder() {
    embedderVersion++;
    closeAll(true);
  }

  void upgradeLayer(@Nullable Integer client) {
    if (client == null) {
      old = false;
      closeAll(true);
    } else {
      upgraded.add(seat(client));
      close(seat(client), true);
    }
  }

  void cutConnections() {
    instances.values().forEach(instance -> instance.cut(instance.port().sever()));
  }

  void closeAll(boolean inGoodOrder) {
    List.copyOf(instances.keySet()).forEach(seat -> close(seat, inGoodOrder));
  }

  private void close(int seat, boolean inGoodOrder) {
    Instance instance = instances.remove(seat);
    if (instance != null) {
      instance.close(Rig.HANG_LIMIT, inGoodOrder);
    }
  }

  private int seat(int client) {
    return rig.subject().topology() == Subject.Topology.SHARED ? 0 : client;
  }
}
