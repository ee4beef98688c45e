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
import dev.recallcheck.internal.sweep.Plan;
import dev.recallcheck.internal.sweep.ScenarioRuns;
import java.net.Socket;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Times the work that a search does for a scenario, and a bare loop over the calls that it made.
 */
public final class Workbench implements AutoCloseable {
  private static final int BLOCK_CALLS = 500;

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
    this.bare = Servers.start(target.server().specs().get(0), System.err::println);
    this.terms = engine.terms(Set.of());
  }

  /** The scenarios of the sweep that have a gated race, or else those that have no race. */
  public Timed sweep(boolean races) throws Exception {
    Plan plan = Plan.of(engine.setup(), terms, () -> true);
    return compare(plan::runs, IntStream.range(0, plan.scenarios()), Integer.MAX_VALUE, races);
  }

  /** The same for the first so many random scenarios of that kind. */
  public Timed random(long seed, int scenarios, boolean races) throws Exception {
    IntFunction<ScenarioRuns> source =
        number -> ScenarioRuns.of(Generator.scenario(terms, seed, number));
    return compare(source, IntStream.iterate(0, number -> number + 1), scenarios, races);
  }

  /** Takes turns in short blocks, so that a change in the machine's load falls on both. */
  private Timed compare(IntFunction<ScenarioRuns> source, IntStream all, int most, boolean races)
      throws Exception {
    Iterator<Integer> numbers =
        all.filter(number -> isOfKind(source.apply(number).scenario(), races))
            .limit(most)
            .boxed()
            .toList()
            .iterator();
    Tally tally = new Tally(Promises.of(terms));
    long checkNanos = 0;
    long bareNanos = 0;
    while (numbers.hasNext()) {
      List<JudgedRun> trials = new ArrayList<>();
      long began = System.nanoTime();
      long blockEnd = tally.count(Counter.CALLS) + BLOCK_CALLS;
      while (tally.count(Counter.CALLS) < blockEnd && numbers.hasNext()) {
        ScenarioRuns next = source.apply(numbers.next());
        List<JudgedRun> runs = next.untilFailure(new ScenarioRunner(engine.setup()), () -> true);
        tally.add(next.scenario(), runs);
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
              Map.of(engine.setup().servers().get(0), port),
              "bareloop" + ++namespaces,
              Clock.systemUTC(),
              WordEmbedder.FIRST,
              engine.setup().resources().provider().open(null, false));
      Map<Integer, Adapter> adapters = new HashMap<>();
      for (Call call : trial.run().history().calls()) {
        if (!adapters.containsKey(call.client())) {
          adapters.put(call.client(), factory.open(context));
        }
        try {
          new JavaLayer(adapters.get(call.client()), List.of(), List.of())
              .call(call.operation(), call.client());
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
