package dev.recallcheck.internal.search;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.JavaLayer;
import dev.recallcheck.internal.run.Layer;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.List;

/** Starts the engine for a layer of a test. */
public final class Engines {
  private Engines() {}

  /** On one server. A null contract is the default one. */
  public static Engine start(LayerUnderTest underTest, ServerSpec server, Contract contract) {
    return Engine.start(underTest, List.of(server), contract, System.err::println);
  }

  /** Runs a scenario as it is, without shrinking. */
  public static Replay replay(Engine engine, Scenario scenario, int times) {
    ScenarioRunner runner = new ScenarioRunner(engine.setup());
    return runner.replay(runner.runnable(scenario), times, times, any -> true);
  }

  /** With an instance for each client. A null contract is the default one. */
  public static Engine onRedis(Adapter.Factory<?> factory, Contract contract) {
    Layer.Opener layer = JavaLayer.opener(factory);
    return start(
        new LayerUnderTest(layer, layer, LayerUnderTest.Topology.REPLICAS),
        ServerSpec.of(ServerTypes.named("redis")),
        contract);
  }
}
