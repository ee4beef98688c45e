package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.internal.gate.ClockShift;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Port;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.WordEmbedder;
import dev.recallcheck.internal.run.schedule.Event;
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

  final String namespace = "rc" + HexFormat.of().toHexDigits(NAMESPACES.nextLong());
  final IdAliases aliases;
  private final Setup setup;
  private final RunClock time;
  private final Runner runner;
  private final List<Instance> opened = new ArrayList<>();
  private final Map<Integer, Instance> instances = new TreeMap<>();
  private final Set<Integer> upgraded = new HashSet<>();
  private final OptionalInt ungatedPort;
  private boolean old;
  private int embedderVersion = 1;

  Clients(Setup setup, RunClock time, Runner runner, Scenario scenario, boolean watched) {
    this.setup = setup;
    this.time = time;
    this.runner = runner;
    this.aliases = new IdAliases(setup.contract());
    this.old = scenario.faults().contains(Fault.UPGRADE_LAYER);
    this.ungatedPort = ungatedPort(scenario, watched);
  }

  /** The port for the layer, or none if the run needs the gate. */
  private OptionalInt ungatedPort(Scenario scenario, boolean watched) {
    if (!setup.server().type().gated()) {
      return OptionalInt.of(0);
    }
    boolean needsGate =
        watched
            || !setup.seenRequests().keepsToNamespace
            || !scenario.races().isEmpty()
            || scenario.faults().stream()
                .anyMatch(fault -> fault.hitsRequest() || fault.stopsServer())
            || (setup.calibration().shifts(setup.timing())
                && (scenario.movesClock() || setup.contract().visibility().deadline() != null));
    return needsGate ? OptionalInt.empty() : setup.server().directPort();
  }

  Collection<Instance> open() {
    return instances.values();
  }

  /** The client's instance, which is opened if it has none or if its last one crashed. */
  Instance of(int client) throws OpenFailed {
    int slot = slot(client);
    Instance instance = instances.get(slot);
    if (instance != null && !instance.crashed) {
      return instance;
    }
    close(slot, false);
    int number = opened.size() + 1;
    GateEvents traffic = new GateEvents(runner, number, this::note);
    ClockShift shift = setup.calibration().shift(setup.timing(), time);
    Port port = ungatedPort.isEmpty() ? Port.open(setup.server(), traffic, shift) : null;
    Instance fresh = new Instance(number, port);
    opened.add(fresh);
    instances.put(slot, fresh);
    Embedder embedder = WordEmbedder.version(embedderVersion);
    Layer.Opener version =
        old && !upgraded.contains(slot)
            ? setup.underTest().oldVersion()
            : setup.underTest().layer();
    int portNumber = port == null ? ungatedPort.getAsInt() : port.number();
    fresh.layer =
        version.open(new RunContext(setup, portNumber, namespace, time.clock(), embedder));
    return fresh;
  }

  /** The instance that served a call, open or not. */
  Instance serving(Call call) {
    return opened.get(call.instance() - 1);
  }

  private void note(Exchange exchange) {
    setup.seenRequests().note(exchange);
    setup.server().observe(exchange, namespace);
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
      upgraded.add(slot(client));
      close(slot(client), true);
    }
  }

  void cutConnections() {
    for (Instance instance : instances.values()) {
      runner.report(new Event.ConnectionsCut(instance.number, instance.sever()));
    }
  }

  void closeAll() {
    List.copyOf(instances.keySet()).forEach(slot -> close(slot, true));
  }

  private void close(int slot, boolean inGoodOrder) {
    Instance instance = instances.remove(slot);
    if (instance != null) {
      instance.close(inGoodOrder);
    }
  }

  private int slot(int client) {
    return setup.shared() ? 0 : client;
  }
}
