package dev.recallcheck.internal.run;

import dev.recallcheck.internal.Debugger;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.UserThreads;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.LiveServers;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Contract.Upgrade;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.run.schedule.Conditions;
import dev.recallcheck.internal.run.schedule.LayerHabits;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Profile;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * A layer, its servers and its contract: all that a scenario needs in order to run.
 *
 * @param hangLimit how long a call may go without progress
 */
public record Setup(
    LayerUnderTest underTest,
    LiveServers server,
    LayerResources resources,
    Contract contract,
    Profile profile,
    Layer.Traits traits,
    Duration hangLimit,
    LayerHabits habits,
    SeenRequests seenRequests,
    RunCloser closer,
    Untestable untestable,
    Calibration calibration) {
  private static final Duration NO_LIMIT = Duration.ofDays(365);

  /**
   * Probes the layer to learn what it offers.
   *
   * @param contracts gives the contract, once it is known which memory the layer is and what its
   *     adapter promises
   */
  public static Setup of(
      LayerUnderTest underTest,
      LiveServers server,
      LayerResources resources,
      BiFunction<Memory, String, Contract> contracts) {
    // An embedded store seldom lets itself be opened twice at once.
    LayerUnderTest given = underTest.sharedIf(!server.type().gated());
    Setup blind =
        new Setup(
            given,
            server,
            resources,
            contracts.apply(Memories.first(), ""),
            Profile.NONE,
            Layer.Traits.IN_THIS_JVM,
            UserThreads.HANG_LIMIT,
            new LayerHabits(),
            new SeenRequests(),
            new RunCloser(),
            new Untestable(),
            new Calibration());
    try {
      Probe.Result found = Probe.run(blind, contracts);
      if (found.traits().child() && !found.contract().additions().operations().isEmpty()) {
        throw new SetupException(
            "an operation of your own needs an adapter in Java, and no command");
      }
      LayerUnderTest known = found.underTest().sharedIf(found.traits().shared());
      Timing.require(found.contract(), found.profile(), server.type());
      Setup setup =
          blind.with(
              known, found.contract(), found.profile(), found.traits(), UserThreads.HANG_LIMIT);
      setup.calibration().run(setup);
      return setup;
    } finally {
      blind.closer().await();
    }
  }

  /** It changes when a debugger comes or goes, so whoever waits must keep asking. */
  @Override
  public Duration hangLimit() {
    return Debugger.attached() ? NO_LIMIT : hangLimit;
  }

  /** Each of its servers. */
  public List<LiveServer> servers() {
    return server.members();
  }

  public Timing timing() {
    boolean frozen = untestable.reasons().containsKey(Untestable.Topic.EXPIRY);
    return frozen ? Timing.NONE : Timing.of(contract, profile, server.type());
  }

  Conditions conditions() {
    return new Conditions(contract, shared(), traits.child(), timing() == Timing.CLOCK);
  }

  /** Whether a gate stands before its servers. */
  public boolean gated() {
    return server.type().gated();
  }

  /** Whether one instance serves every client. */
  public boolean shared() {
    return underTest.topology() == LayerUnderTest.Topology.SHARED;
  }

  public Setup withHangLimit(Duration limit) {
    return with(underTest, contract, profile, traits, limit);
  }

  Setup withLayer(LayerUnderTest other) {
    return with(other, contract, profile, traits, hangLimit);
  }

  public Setup withContract(Contract other) {
    Timing.require(other, profile, server.type());
    return with(underTest, other, profile, traits, hangLimit);
  }

  /** A copy, which shares the server and all that the runs have shown. */
  private Setup with(
      LayerUnderTest underTest,
      Contract contract,
      Profile profile,
      Layer.Traits traits,
      Duration limit) {
    return new Setup(
        underTest,
        server,
        resources,
        contract,
        profile,
        traits,
        limit,
        habits,
        seenRequests,
        closer,
        untestable,
        calibration);
  }

  /** Whether any request of the layer passes a gate, be it only one to a model. */
  public boolean seesRequests() {
    return gated() || seenRequests.asksProvider;
  }

  /** The faults that can happen here. */
  public Set<Fault> faults() {

    Set<Fault> faults = EnumSet.allOf(Fault.class);
    faults.removeIf(fault -> fault.stopsServer() && server.stoppable(null).isEmpty());
    faults.removeIf(fault -> fault.hitsRequest() && !seesRequests());
    if (!gated()) {
      // Nothing would cut the crashed instance off from its store.
      faults.remove(Fault.CRASH);
    }
    if (!seenRequests.mayTimeOut) {
      faults.remove(Fault.SLOW);
    }
    if (seenRequests.neverRefused) {
      faults.remove(Fault.REFUSE);
    }
    if (!contract.upgrades().contains(Upgrade.EMBEDDER)) {
      faults.remove(Fault.UPGRADE_EMBEDDER);
    }
    if (!contract.upgradesLayer()) {
      faults.remove(Fault.UPGRADE_LAYER);
    }
    return faults;
  }
}
