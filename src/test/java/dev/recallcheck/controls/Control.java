package dev.recallcheck.controls;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.internal.cli.BuiltIn;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.run.JavaLayer;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Engines;
import dev.recallcheck.internal.search.SearchMode;
import dev.recallcheck.internal.search.Summary;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A correct layer with the contract and topology under which it must pass. */
public record Control(
    String name,
    String servers,
    Adapter.Factory<?> layer,
    Contract contract,
    LayerUnderTest.Topology topology) {

  /** A conversation layer on Redis, or a long-term one on Chroma. */
  Control(
      String name, Adapter.Factory<?> layer, Contract contract, LayerUnderTest.Topology topology) {
    this(
        name,
        contract.memory() == Operations.CONVERSATION ? "redis" : "chroma",
        layer,
        contract,
        topology);
  }

  public static List<Control> all() {
    return Stream.of(quick(), slow(), PostgresControls.all()).flatMap(List::stream).toList();
  }

  /** Each instance opens dozens of connections, and waits seconds for a lost reply. */
  static List<Control> slow() {
    Contract redis = Contracts.packed("redis.yaml");
    LayerUnderTest.Topology replicas = LayerUnderTest.Topology.REPLICAS;
    return List.of(
        new Control("redisson-lock", RedissonMemory::new, redis, replicas),
        new Control("redisson-map-cache", RedissonMemory.InMapCache::new, redis, replicas));
  }

  static List<Control> quick() {
    Contract redis = Contracts.packed("redis.yaml");
    Contract late =
        Contracts.with(
            Contracts.packed("chroma.yaml"), "consistency: {search: eventual}\ndeadline: 500ms");
    LayerUnderTest.Topology replicas = LayerUnderTest.Topology.REPLICAS;
    LayerUnderTest.Topology shared = LayerUnderTest.Topology.SHARED;
    return List.of(
        new Control("redis", BuiltIn.named("redis").layer(), redis, replicas),
        new Control("redis-shared", BuiltIn.named("redis").layer(), redis, shared),
        builtIn("redis-pinned"),
        builtIn("redis-budget"),
        builtIn("redis-summary"),
        builtIn("redis-records"),
        builtIn("redis-unique"),
        builtIn("redis-hybrid"),
        builtIn("redis-facts"),
        new Control("watch", WatchMemory::new, redis, replicas),
        new Control("lua", ScriptMemory::new, redis, replicas),
        new Control("lock", LockMemory::new, redis, replicas),
        new Control("lettuce", LettuceMemory::new, redis, replicas),
        new Control("spring-data-redis", SpringMemory::new, redis, replicas),
        new Control("synchronized", SynchronizedMemory::new, redis, shared),
        new Control("absolute-expiry", DeadlineMemory::new, redis, replicas),
        new Control(
            "chroma", BuiltIn.named("chroma").layer(), Contracts.packed("chroma.yaml"), replicas),
        new Control("late-index", LaggingMemory::new, late, replicas));
  }

  private static Control builtIn(String name) {
    return new Control(
        name,
        "redis",
        BuiltIn.named(name).layer(),
        Contracts.packed(name + ".yaml"),
        LayerUnderTest.Topology.REPLICAS);
  }

  public ServerType server() {
    return ServerTypes.named(servers);
  }

  /** Checks it with every fault on, until the first limit that is not null. */
  public Summary check(long seed, SearchMode mode, Duration time, Integer scenarios, Path reports) {
    LayerUnderTest underTest =
        new LayerUnderTest(JavaLayer.opener(layer), JavaLayer.opener(layer), topology);
    try (Engine engine = Engines.start(underTest, ServerSpec.of(server()), contract)) {
      return engine.check(BuiltIn.settings(name, seed, mode, time, scenarios, reports));
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
