package dev.recallcheck.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.internal.cli.BuiltIn;
import dev.recallcheck.internal.evidence.Promises;
import dev.recallcheck.internal.generate.Generator;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.Servers;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.WordEmbedder;
import dev.recallcheck.internal.run.JavaLayer;
import dev.recallcheck.internal.run.RunContext;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.search.Tally.Counter;
import dev.recallcheck.internal.specimens.Target;
import java.net.Socket;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Times the work that a search does for a scenario, and a bare loop over the calls that it made.
 */
public final class Workbench implements AutoCloseable {
  private static final int BLOCK = 20;

  private final Engine engine;
  private final Adapter.Factory<?> factory;
  private final LiveServer bare;
  private final ScenarioTerms terms;
  private long namespaces;

  /** The time that both took for the same calls. */
  public record Timed(long calls, long checkNanos, long bareNanos) {
    public double ratio() {
      return (double) bareNanos / checkNanos;
    }
  }

  public Workbench(Target target) {
    this.engine = BuiltIn.start(target, System.err::println);
    this.factory = target.layer();
    this.bare = Servers.start(ServerSpec.of(target.server()), System.err::println);
    this.terms = engine.terms(Set.of());
  }

  /** Takes turns in short blocks, so that a change in the machine's load falls on both. */
  public Timed compare(long seed, int scenarios, boolean races) throws Exception {
    Iterator<Integer> indexes =
        IntStream.iterate(0, i -> i + 1)
            .filter(i -> isOfKind(Generator.scenario(terms, seed, i), races))
            .limit(scenarios)
            .boxed()
            .toList()
            .iterator();
    Tally tally = new Tally(Promises.of(terms));
    long checkNanos = 0;
    long bareNanos = 0;
    while (indexes.hasNext()) {
      List<JudgedRun> trials = new ArrayList<>();
      long began = System.nanoTime();
      for (int i = 0; i < BLOCK && indexes.hasNext(); i++) {
        Scenario scenario = Generator.scenario(terms, seed, indexes.next());
        List<JudgedRun> runs = new ScenarioRunner(engine.setup()).all(scenario);
        tally.add(scenario, runs);
        trials.addAll(runs);
      }
      engine.setup().closer().await();
      checkNanos += System.nanoTime() - began;
      assertThat(trials).allMatch(trial -> trial.failure().isEmpty());
      bareNanos += bareLoop(trials);
    }
    return new Timed(tally.count(Counter.CALLS), checkNanos, bareNanos);
  }

  private static boolean isOfKind(Scenario scenario, boolean races) {
    return !scenario.races(Step.Mode.FREE) && scenario.races().isEmpty() != races;
  }

  private long bareLoop(List<JudgedRun> trials) throws Exception {
    bare.clean();
    int port;
    try (Socket socket = bare.connect()) {
      port = socket.getPort();
    }
    long began = System.nanoTime();
    for (JudgedRun trial : trials) {
      RunContext context =
          new RunContext(
              engine.setup(),
              port,
              "bareloop" + ++namespaces,
              Clock.systemUTC(),
              WordEmbedder.FIRST);
      Map<Integer, Adapter> adapters = new HashMap<>();
      for (Call call : trial.run().history().calls()) {
        if (!adapters.containsKey(call.client())) {
          adapters.put(call.client(), factory.open(context));
        }
        try {
          new JavaLayer(adapters.get(call.client())).call(call.operation(), call.client());
        } catch (IllegalArgumentException e) {
          assertThat(call.outcome()).isInstanceOf(Outcome.Rejected.class);
        }
      }
      for (Adapter adapter : adapters.values()) {
        adapter.close();
      }
    }
    return System.nanoTime() - began;
  }

  @Override
  public void close() {
    try (bare) {
      engine.close();
    }
  }
}
