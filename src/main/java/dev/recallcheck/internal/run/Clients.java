package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.internal.gate.ClockShift;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Port;
import dev.recallcheck.internal.gate.Traffic;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.WordEmbedder;
import dev.recallcheck.internal.provider.ProviderAccess;
import dev.recallcheck.internal.run.schedule.Event;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
  private final Optional<Map<LiveServer, Integer>> ungatedPorts;

  /** Whether the run looks at requests, or decides what becomes of them. */
  private final boolean steered;

  private boolean old;
  private int embedderVersion = 1;

  Clients(Setup setup, RunClock time, Runner runner, Scenario scenario, boolean watched) {
    this.setup = setup;
    this.time = time;
    this.runner = runner;
    this.aliases = new IdAliases(setup.contract());
    this.old = scenario.faults().contains(Fault.UPGRADE_LAYER);
    this.steered =
        watched
            || !scenario.races().isEmpty()
            || scenario.faults().stream().anyMatch(Fault::hitsRequest);
    this.ungatedPorts = ungatedPorts(scenario);
  }

  /** The ports for the layer, unless the run needs the gate. */
  private Optional<Map<LiveServer, Integer>> ungatedPorts(Scenario scenario) {
    if (!setup.gated()) {
      return Optional.of(Map.of());
    }
    boolean needsGate =
        steered
            || !setup.seenRequests().keepsToNamespace
            || scenario.faults().stream().anyMatch(Fault::stopsServer)
            || (setup.calibration().shifts(setup.timing())
                && (scenario.movesClock() || setup.contract().visibility().deadline() != null));
    return needsGate ? Optional.empty() : setup.server().directPorts();
  }

  /** A planned operation as the history has it. */
  Operation resolve(Operation planned) {
    return setup.contract().input().withAcceptedValues(aliases.resolve(planned));
  }

  /** An operation of the history as the layer gets it. */
  Operation forLayer(Operation operation) {
    return hasStandIns() ? operation.rewrite(setup.contract().sentIds()) : operation;
  }

  /** The reverse for its answer. A user's model is given the ids that were sent, and answers so. */
  Answer fromLayer(Answer answer) {
    return hasStandIns() && !(answer instanceof Answer.Value)
        ? answer.rewrite(setup.contract().meantIds())
        : answer;
  }

  private boolean hasStandIns() {
    return !setup.contract().input().ids().isEmpty();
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
    Map<LiveServer, Port> gates = ungatedPorts.isEmpty() ? openGates(number) : Map.of();
    Traffic toProvider = steered ? new GateEvents(runner, number, sent -> {}, sent -> sent) : null;
    ProviderAccess provider =
        setup.resources().provider().open(toProvider, setup.contract().hasStrictEmbedder());
    Instance fresh = new Instance(number, gates, provider);
    opened.add(fresh);
    instances.put(slot, fresh);
    Embedder embedder = WordEmbedder.version(embedderVersion);
    Layer.Opener version =
        old && !upgraded.contains(slot)
            ? setup.underTest().oldVersion()
            : setup.underTest().layer();
    Map<LiveServer, Integer> ports = new LinkedHashMap<>(ungatedPorts.orElse(Map.of()));
    gates.forEach((server, gate) -> ports.put(server, gate.number()));
    fresh.layer =
        version.open(new RunContext(setup, ports, namespace, time.clock(), embedder, provider));
    return fresh;
  }

  private Map<LiveServer, Port> openGates(int instance) {
    ClockShift shift = setup.calibration().shift(setup.timing(), time);
    Map<LiveServer, Port> gates = new LinkedHashMap<>();
    for (LiveServer server : setup.servers()) {
      GateEvents traffic =
          new GateEvents(
              runner,
              instance,
              sent -> note(server, sent),
              sent -> setup.server().labelled(server, sent));
      gates.put(server, Port.open(server, traffic, shift));
    }
    return gates;
  }

  /** The instance that served a call, open or not. */
  Instance serving(Call call) {
    return opened.get(call.instance() - 1);
  }

  private void note(LiveServer server, Exchange exchange) {
    setup.seenRequests().note(server, exchange);
    server.observe(exchange, namespace);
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

  void cutConnections(LiveServer server) {
    String label = setup.server().label(server);
    for (Instance instance : instances.values()) {
      runner.report(new Event.ConnectionsCut(instance.number, label, instance.sever(server)));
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
