package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.internal.gate.ClockShift;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Port;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.WordEmbedder;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The layer instance behind each client of one run. */
final class Clients {
  private static final SecureRandom NAMESPACES = new SecureRandom();

  private final Setup setup;
  private final Time time;
  private final Dispatcher dispatcher;
  private final String namespace = "rc" + HexFormat.of().toHexDigits(NAMESPACES.nextLong());
  private final Map<Integer, Instance> instances = new TreeMap<>();
  private final Set<Integer> upgraded = new HashSet<>();
  private final OptionalInt ungatedPort;
  private boolean old;
  private int embedderVersion = 1;
  private final List<Instance> opened = new ArrayList<>();

  Clients(Setup setup, Time time, Dispatcher dispatcher, Scenario scenario, boolean watched) {
    this.setup = setup;
    this.time = time;
    this.dispatcher = dispatcher;
    this.old = scenario.faults().contains(Fault.UPGRADE_LAYER);
    this.ungatedPort =
        !setup.server().type().gated()
            ? OptionalInt.of(0)
            : watched || needsGate(scenario) ? OptionalInt.empty() : setup.server().directPort();
  }

  private boolean needsGate(Scenario scenario) {
    return !setup.footprint().keepsToNamespace()
        || !scenario.races().isEmpty()
        || scenario.faults().stream().anyMatch(fault -> fault.hitsRequest() || fault.stopsServer())
        || (setup.calibration().shifts(setup.timing())
            && (scenario.movesClock() || setup.contract().visibility().deadline() != null));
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
    LiveServer server = setup.server();
    ClockShift shift = setup.calibration().shift(setup.timing(), time);
    Instance fresh =
        new Instance(
            opened.size() + 1,
            self ->
                ungatedPort.isEmpty()
                    ? Port.open(server, dispatcher.lane(self, this::note), shift)
                    : null);
    opened.add(fresh);
    instances.put(seat, fresh);
    Embedder embedder = WordEmbedder.version(embedderVersion);
    Layer.Opener version =
        old && !upgraded.contains(seat) ? setup.subject().oldVersion() : setup.subject().layer();
    fresh.opened(
        version.open(
            new RunContext(
                setup,
                ungatedPort.orElseGet(fresh::portNumber),
                namespace,
                time.clock(),
                embedder)));
    return fresh;
  }

  /** The instance that served a call, open or not. */
  Instance serving(Call call) {
    return opened.get(call.instance() - 1);
  }

  private void note(Exchange exchange) {
    setup.footprint().note(exchange, namespace);
  }

  void upgradeEmbedder() {
    embedderVersion++;
    closeAll();
  }

  void upgradeLayer(@Nullable Integer client) {
    if (client == null) {
      old = false;
      closeAll();
    } else {
      upgraded.add(seat(client));
      close(seat(client), true);
    }
  }

  void cutConnections() {
    instances.values().forEach(Instance::sever);
  }

  void closeAll() {
    List.copyOf(instances.keySet()).forEach(seat -> close(seat, true));
  }

  private void close(int seat, boolean inGoodOrder) {
    Instance instance = instances.remove(seat);
    if (instance != null) {
      instance.close(inGoodOrder);
    }
  }

  private int seat(int client) {
    return setup.subject().topology() == Subject.Topology.SHARED ? 0 : client;
  }
}
