package dev.recallcheck.internal.run;

import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.server.LiveServer;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;

/**
 * A layer, its server and its contract: all that a scenario needs in order to run.
 *
 * @param hangLimit how long a call may go without progress
 */
public record Rig(
    Subject subject,
    LiveServer server,
    Contract contract,
    Profile profile,
    Timing timing,
    Duration hangLimit,
    Patience patience,
    Footprint footprint) {

  public static final Duration HANG_LIMIT = Duration.ofSeconds(10);

  /** Probes the layer to learn what it offers. */
  public static Rig of(Subject subject, LiveServer server, Contract contract) {
    Patience patience = new Patience(subject.topology());
    Footprint footprint = new Footprint();
    Profile unknown = new Profile(Set.of(), Set.of());
    Profile profile =
        Probe.run(
            new Rig(
                subject, server, contract, unknown, Timing.NONE, HANG_LIMIT, patience, footprint));
    Timing timing = Timing.of(contract, profile, server.kind());
    return new Rig(subject, server, contract, profile, timing, HANG_LIMIT, patience, footprint);
  }

  public Rig withHangLimit(Duration limit) {
    return new Rig(subject, server, contract, profile, timing, limit, patience, footprint);
  }

  public Rig withContract(Contract other) {
    return new Rig(
        subject,
        server,
        other,
        profile,
        Timing.of(other, profile, server.kind()),
        hangLimit,
        patience,
        footprint);
  }

  /** The faults that can happen here. */
  public Set<Fault> faults() {
    Set<Fault> faults = EnumSet.allOf(Fault.class);
    Set<Contract.Upgrade> upgrades = contract.upgrades();
    faults.removeIf(fault -> fault.stopsServer() && !server.owned());
    if (!upgrades.contains(Contract.Upgrade.EMBEDDER)) {
      faults.remove(Fault.UPGRADE_EMBEDDER);
    }
    if (!upgrades.contains(Contract.Upgrade.LAYER)
        && !upgrades.contains(Contract.Upgrade.ROLLING)) {
      faults.remove(Fault.UPGRADE_LAYER);
    }
    return faults;
  }
}
