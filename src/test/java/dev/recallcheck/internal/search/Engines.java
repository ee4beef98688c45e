package dev.recallcheck.internal.search;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.JavaLayer;
import dev.recallcheck.internal.run.Layer;
import dev.recallcheck.internal.run.LayerUnderTest;

/** Starts the engine for a layer of a test. */
public final class Engines {
  private Engines() {}

  /** With an instance for each client. A null contract is the default one. */
  public static Engine onRedis(Adapter.Factory<?> factory, Contract contract) {
    Layer.Opener layer = JavaLayer.opener(factory);
    return Engine.start(
        new LayerUnderTest(layer, layer, LayerUnderTest.Topology.REPLICAS),
        ServerSpec.of(ServerTypes.named("redis")),
        contract,
        System.err::println);
  }
}
