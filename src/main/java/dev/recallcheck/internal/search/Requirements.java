package dev.recallcheck.internal.search;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.scenario.Fault;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the user has asked for by name. It is done or refused, while a default, like "all" faults,
 * means as far as possible.
 *
 * @param faultNames as {@link #faultsNamed} takes them
 * @param replicas whether an instance for each client was asked for
 * @param oldVersion whether a version to upgrade from was given
 */
public record Requirements(List<String> faultNames, boolean replicas, boolean oldVersion) {
  public Set<Fault> faults() {
    return faultsNamed(faultNames);
  }

  /** Faults by name; "all" and "none" stand for what they say. */
  public static Set<Fault> faultsNamed(List<String> names) {
    Set<Fault> faults = EnumSet.noneOf(Fault.class);
    for (String name : names) {
      if (Words.fold(name).equals("all")) {
        faults.addAll(EnumSet.allOf(Fault.class));
      } else if (!Words.fold(name).equals("none")) {
        faults.add(faultNamed(name));
      }
    }
    return faults;
  }

  static Fault faultNamed(String name) {
    String unknown =
        "unknown fault %s; the faults are %s, or all or none"
            .formatted(Show.quoted(name), Words.list(EnumSet.allOf(Fault.class)));
    return Words.find(Fault.class, name).orElseThrow(() -> new SetupException(unknown));
  }

  /** Refuses an old version that the contract would never call for. */
  public void requireOf(@Nullable Contract contract) {

    if (oldVersion && (contract == null || !contract.upgradesLayer())) {
      throw new SetupException(
          "upgrading from an old version needs a contract with \"upgrades: [layer]\" or \"upgrades: [rolling]\"");
    }
  }

  /** Returns the engine if it can do all this, and else closes it. */
  public Engine metBy(Engine engine) {
    try {
      require(engine.setup());
      return engine;
    } catch (SetupException refused) {
      try (engine) {
        throw refused;
      }
    }
  }

  private void require(Setup setup) {
    List<String> named =
        faultNames.stream().filter(name -> !Words.fold(name).equals("all")).toList();
    for (Fault fault : faultsNamed(named)) {
      if (!setup.faults().contains(fault)) {
        throw new SetupException(
            "the fault " + Words.of(fault) + " cannot be injected: " + obstacle(fault, setup));
      }
    }
    if (oldVersion && !faults().contains(Fault.UPGRADE_LAYER)) {
      throw new SetupException(
          "the old version would never run, since upgrade-layer is not among the chosen faults");
    }
    if (replicas && setup.shared()) {
      throw new SetupException(
          "the topology replicas needs an instance for each client, but "
              + (setup.gated()
                  ? "the adapter says that it is shared"
                  : "under the server none one instance serves them all"));
    }
  }

  private static String obstacle(Fault fault, Setup setup) {
    if (fault.stopsServer()) {
      return "RecallCheck stops only a %s that it runs itself"
          .formatted(ServerTypes.titles(ServerType::emptied));
    }
    if (fault == Fault.SLOW) {
      return "the layer asks no model over HTTP with a client of its own";
    }
    if (fault.hitsRequest()) {
      return setup.gated()
          ? "the wire gives no refusal for any of the layer's requests"
          : "under the server none no request to a store passes the gate";
    }
    return "the contract does not list it under \"upgrades\"";
  }
}
