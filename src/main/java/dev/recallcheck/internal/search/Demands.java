package dev.recallcheck.internal.search;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.run.Subject;
import dev.recallcheck.internal.scenario.Fault;
import java.util.List;
import java.util.Set;

/**
 * What the user has asked for by name. It is done or refused, while a default, like "all" faults,
 * means as far as possible.
 *
 * @param faultNames as {@link Settings#faultsNamed} takes them
 * @param replicas whether an instance for each client was asked for
 * @param oldVersion whether a version to upgrade from was given
 */
public record Demands(List<String> faultNames, boolean replicas, boolean oldVersion) {
  public Set<Fault> faults() {
    return Settings.faultsNamed(faultNames);
  }

  /** Refuses the settings of a server that would have no effect on it. */
  public static ServerSpec applicable(ServerSpec spec) {
    boolean ours = spec.type().emptied() && spec.url() == null;
    if (!spec.persistent() && !(ours && spec.type().persistenceIsOptional())) {
      throw new SetupException(
          "persistence can be turned off only in a "
              + ServerTypes.titles(ServerType::persistenceIsOptional)
              + " that RecallCheck runs");
    }
    if (!ours && (spec.image() != null || spec.launch() != ServerSpec.Launch.AUTO)) {
      throw new SetupException(
          "a runtime or an image is for a "
              + ServerTypes.titles(ServerType::emptied)
              + " that RecallCheck runs, not for "
              + (spec.url() == null ? "the server " + spec.type() : "a server given by URL"));
    }
    return spec;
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
    Set<Fault> impossible =
        Settings.faultsNamed(
            faultNames.stream().filter(name -> !Words.fold(name).equals("all")).toList());
    impossible.removeAll(setup.faults());
    if (!impossible.isEmpty()) {
      Fault fault = impossible.iterator().next();
      throw new SetupException(
          "the fault " + Words.of(fault) + " cannot be injected: " + obstacle(fault));
    }
    if (oldVersion && !faults().contains(Fault.UPGRADE_LAYER)) {
      throw new SetupException(
          "the old version would never run, since upgrade-layer is not among the chosen faults");
    }
    if (replicas && setup.subject().topology() != Subject.Topology.REPLICAS) {
      throw new SetupException(
          "the topology replicas needs an instance for each client, but "
              + (setup.server().type().gated()
                  ? "the adapter says that it is shared"
                  : "under the server none one instance serves them all"));
    }
  }

  private static String obstacle(Fault fault) {
    if (fault.stopsServer()) {
      return "RecallCheck stops only a "
          + ServerTypes.titles(ServerType::emptied)
          + " that it runs itself";
    }
    if (fault.hitsRequest()) {
      return "under the server none no request passes the gate";
    }
    return "the contract does not list it under \"upgrades\"";
  }
}
