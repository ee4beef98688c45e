package dev.recallcheck.internal.run;

import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Profile;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/**
 * A layer, its server and its contract: all that a scenario needs in order to run.
 *
 * @param hangLimit how long a call may go without progress
 * @param recoveryTimer what the runs so far have shown of how the layer times its recovery
 */
public record Setup(
    Subject subject,
    LiveServer server,
    Supplies supplies,
    Contract contract,
    Profile profile,
    Layer.Traits traits,
    Duration hangLimit,
    Patience patience,
    Footprint footprint,
    Teardown teardown,
    Obstacles obstacles,
    Calibration calibration,
    AtomicReference<Recovery.Timer> recoveryTimer) {
  public static final Duration HANG_LIMIT = Duration.ofSeconds(10);

  private static final Duration NO_LIMIT = Duration.ofDays(365);

  /**
   * Probes the layer to learn what it offers.
   *
   * @param contracts gives the contract, once it is known which kind of memory the layer is
   */
  public static Setup of(
      Subject subject, LiveServer server, Supplies supplies, Function<Memory, Contract> contracts) {
    // An embedded store seldom lets itself be opened twice at once.
    Subject given = subject.sharedIf(!server.type().gated());
    Setup blind =
        new Setup(
            given,
            server,
            supplies,
            contracts.apply(Memories.first()),
            new Profile(Set.of(), Set.of()),
            Layer.Traits.IN_THIS_JVM,
            HANG_LIMIT,
            new Patience(given.topology()),
            new Footprint(),
            new Teardown(),
            new Obstacles(),
            new Calibration(),
            new AtomicReference<>(Recovery.Timer.UNKNOWN));
    try {
      return probed(blind, contracts);
    } finally {
      blind.teardown().await();
    }
  }

  private static Setup probed(Setup blind, Function<Memory, Contract> contracts) {
    Probe.Result found = Probe.run(blind, contracts);
    Subject known = found.subject().sharedIf(found.traits().shared());
    Setup setup =
        new Setup(
            known,
            blind.server(),
            blind.supplies(),
            found.contract(),
            found.profile(),
            found.traits(),
            HANG_LIMIT,
            new Patience(known.topology()),
            blind.footprint(),
            blind.teardown(),
            blind.obstacles(),
            blind.calibration(),
            blind.recoveryTimer());
    Timing.require(setup.contract(), setup.profile(), setup.server().type());
    setup.calibration().run(setup);
    return setup;
  }

  /** It changes when a debugger comes or goes, so whoever waits must keep asking. */
  @Override
  public Duration hangLimit() {
    return Debugger.attached() ? NO_LIMIT : hangLimit;
  }

  public Timing timing() {
    return Timing.of(this);
  }

  public Setup withHangLimit(Duration limit) {
    return new Setup(
        subject,
        server,
        supplies,
        contract,
        profile,
        traits,
        limit,
        patience,
        footprint,
        teardown,
        obstacles,
        calibration,
        recoveryTimer);
  }

  Setup withSubject(Subject other) {
    return new Setup(
        other,
        server,
        supplies,
        contract,
        profile,
        traits,
        hangLimit,
        patience,
        footprint,
        teardown,
        obstacles,
        calibration,
        recoveryTimer);
  }

  public Setup withContract(Contract other) {
    Timing.require(other, profile, server.type());
    return new Setup(
        subject,
        server,
        supplies,
        other,
        profile,
        traits,
        hangLimit,
        patience,
        footprint,
        teardown,
        obstacles,
        calibration,
        new AtomicReference<>(Recovery.Timer.UNKNOWN));
  }

  /** The faults that can happen here. */
  public Set<Fault> faults() {
    Set<Fault> faults = EnumSet.allOf(Fault.class);
    Set<Contract.Upgrade> upgrades = contract.upgrades();
    faults.removeIf(fault -> fault.stopsServer() && !server.owned());
    faults.removeIf(fault -> fault.hitsRequest() && !server.type().gated());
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
