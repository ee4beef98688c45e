package dev.recallcheck.internal.search;

import static java.util.Objects.requireNonNullElse;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.files.Histories;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.judge.FailedRun;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.run.Timing;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.sweep.ScenarioRuns;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Runs a search's scenarios, on a server for each worker, and hands them back in their order. */
final class Workers implements AutoCloseable {
  /** How many scenarios each worker may be ahead of the oldest that is still running. */
  private static final int LEAD = 16;

  private final Engine engine;
  private final Settings settings;
  private final SearchTime time;
  private final List<Engine> extra = new ArrayList<>();
  private final BlockingQueue<Setup> free = new LinkedBlockingQueue<>();
  private final Deque<CompletableFuture<Optional<Finished>>> pending = new ArrayDeque<>();
  private final ExecutorService threads;

  private final Map<Integer, ScenarioRuns> running = new ConcurrentHashMap<>();

  /** How many histories have been saved under each number. */
  private final Map<Integer, Integer> histories = new ConcurrentHashMap<>();

  /** The fewest milliseconds that the calls of a run have taken on average. */
  private final AtomicLong fastestCall = new AtomicLong(Long.MAX_VALUE);

  private volatile boolean stopping;
  private volatile boolean skipped;
  private int taken;

  /** The runs of a scenario that have been made since its last failure, and what is left of it. */
  record Finished(int number, List<JudgedRun> runs, ScenarioRuns rest) {
    Optional<FailedRun> failed() {
      return runs.isEmpty() ? Optional.empty() : runs.get(runs.size() - 1).asFailed();
    }
  }

  Workers(Engine engine, Settings settings, SearchTime time) {
    this.engine = engine;
    this.settings = settings;
    this.time = time;
    this.threads = Executors.newFixedThreadPool(settings.workers());
    free.add(engine.setup());
  }

  /** The next of these scenarios. Once there is no more time, only those that have run already. */
  Optional<Finished> next(NumberedScenarios scenarios) {
    while (extra.size() + 1 < settings.workers()) {
      Engine sibling = engine.sibling();
      extra.add(sibling);
      free.add(sibling.setup());
    }
    if (numberAt(taken - pending.size()) >= scenarios.end()) {
      return Optional.empty();
    }
    for (queue(scenarios); !pending.isEmpty(); queue(scenarios)) {
      try {
        Optional<Finished> finished = pending.remove().join();
        if (finished.isPresent()) {
          return finished;
        }
      } catch (CompletionException e) {
        throw e.getCause() instanceof RuntimeException cause ? cause : e;
      }
    }
    return Optional.empty();
  }

  /** A single worker is the caller's own thread, and runs nothing ahead. */
  private void queue(NumberedScenarios scenarios) {
    stopping = !time.hasTime();
    int most = extra.isEmpty() ? 1 : LEAD * settings.workers();
    int end =
        Math.min(scenarios.end(), requireNonNullElse(settings.scenarios(), Integer.MAX_VALUE));
    while (!stopping && pending.size() < most && numberAt(taken) < end) {
      int number = (int) numberAt(taken++);
      Supplier<Optional<Finished>> work =
          () -> stopping ? Optional.empty() : run(number, scenarios.runs().apply(number));
      pending.add(
          extra.isEmpty()
              ? CompletableFuture.completedFuture(work.get())
              : CompletableFuture.supplyAsync(work, threads));
    }
  }

  private long numberAt(int position) {
    return requireNonNullElse(settings.shard(), Shard.WHOLE).scenario(position);
  }

  /** Runs this scenario now. It shares the next number, which stays that of a planned one. */
  Optional<Finished> runNow(Scenario scenario) {
    stopping = settings.time() == null;
    awaitIdle();
    return run((int) numberAt(taken), ScenarioRuns.of(scenario));
  }

  /** Empty if it would take longer than the time that is left. */
  private Optional<Finished> run(int number, ScenarioRuns runs) {
    if (outlastsTheTime(runs)) {
      skipped = true;
      return Optional.empty();
    }
    return Optional.of(resume(number, runs));
  }

  /** Makes a scenario's runs up to the next that fails. */
  Finished resume(int number, ScenarioRuns runs) {
    Setup setup = free.remove();
    running.put(number, runs);
    try {
      List<JudgedRun> made =
          runs.untilFailure(new ScenarioRunner(setup), () -> !outlastsTheTime(runs));
      made.forEach(run -> notePace(run.run().history().calls()));
      Finished finished = new Finished(number, made, runs);
      saveHistories(number, made);
      setup.untestable().reasons().forEach(engine.setup().untestable()::note);
      if (finished.failed().filter(FailedRun::brokeDown).isPresent()) {
        setup.closer().await();
        // A server can be left failing every write, which no cleaning mends.
        setup.server().renew();
      }
      return finished;
    } finally {
      running.remove(number);
      free.add(setup);
    }
  }

  /** The scenarios that are running, by their numbers. Any thread may ask. */
  Map<Integer, ScenarioRuns> running() {
    return running;
  }

  /** Whether a scenario has been left out for want of time. */
  boolean skipped() {
    return skipped;
  }

  /** It errs on the short side, since a scenario that is left out tests nothing. */
  private boolean outlastsTheTime(ScenarioRuns runs) {
    if (settings.time() == null) {
      return false;
    }
    Scenario scenario = runs.scenario();
    Duration least =
        Duration.ofMillis(
            fastestCall.get() == Long.MAX_VALUE ? 0 : fastestCall.get() * scenario.size());
    for (Step step : scenario.steps()) {
      if (step instanceof Step.Advance advance && engine.setup().timing() == Timing.WAIT) {
        least = least.plus(advance.by());
      }
    }
    return least.compareTo(time.left()) > 0;
  }

  private void notePace(List<Call> calls) {
    if (!calls.isEmpty()) {
      long millis = calls.get(calls.size() - 1).start().wall() - calls.get(0).start().wall();
      fastestCall.accumulateAndGet(millis / calls.size(), Math::min);
    }
  }

  private void saveHistories(int number, List<JudgedRun> runs) {
    Path folder = settings.histories();
    for (int i = 0; folder != null && i < runs.size(); i++) {
      int nth = histories.merge(number, 1, Integer::sum);
      Path file =
          folder.resolve(
              String.format(Locale.ROOT, "%d-%06d-%d.jsonl", settings.seed(), number, nth));
      try {
        if (!runs.get(i).discarded()) {
          Histories.write(runs.get(i).run().history(), file);
        }
      } catch (IOException e) {
        throw new SetupException(
            Show.visible("cannot save the history " + file + ": " + Reasons.of(e)), e);
      }
    }
  }

  /** Returns when no scenario is running, so that the engine's own server is free. */
  void awaitIdle() {
    pending.forEach(finished -> finished.handle((result, failure) -> true).join());
  }

  @Override
  public void close() {
    stopping = true;
    awaitIdle();
    threads.shutdown();
    extra.forEach(Engine::close);
  }
}
