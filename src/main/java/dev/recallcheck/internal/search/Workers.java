package dev.recallcheck.internal.search;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.evidence.Promises;
import dev.recallcheck.internal.files.Histories;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.run.Obstacles;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.run.Timing;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a search's scenarios, on a server for each worker, and hands them back in their order. */
final class Workers implements AutoCloseable {
  /** How many scenarios each worker may be ahead of the oldest that is still running. */
  private static final int LEAD = 16;

  private final Settings settings;
  private final Terms terms;
  private final Obstacles obstacles;
  private final Supplier<Duration> timeLeft;
  private final List<Engine> extra = new ArrayList<>();
  private final BlockingQueue<Setup> free = new LinkedBlockingQueue<>();
  private final Deque<CompletableFuture<Optional<Played>>> pending = new ArrayDeque<>();
  private final @Nullable ExecutorService threads;
  private volatile boolean stopping;
  private volatile boolean skipped;
  private int dealt;

  /** A scenario and its runs, of which the last is the first to fail, if any does. */
  record Played(int index, Scenario scenario, List<Trial> runs) {}

  Workers(Engine engine, Settings settings, Terms terms, Supplier<Duration> timeLeft) {
    this.timeLeft = timeLeft;
    this.settings = settings;
    this.terms = terms;
    this.obstacles = engine.setup().obstacles();
    this.threads =
        settings.workers() == 1 ? null : Executors.newFixedThreadPool(settings.workers());
    free.add(engine.setup());
    try {
      while (free.size() < settings.workers()) {
        extra.add(engine.sibling());
        free.add(extra.get(extra.size() - 1).setup());
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /**
   * The next generated scenario. Once there is no more time, only those that have been run already.
   */
  Optional<Played> next(boolean inTime) {
    stopping = !inTime;
    int wanted = threads == null ? 1 : LEAD * settings.workers();
    while (true) {
      while (inTime && pending.size() < wanted && nextIndex() < mostScenarios()) {
        int index = deal();
        Supplier<Optional<Played>> work =
            () ->
                stopping
                    ? Optional.empty()
                    : play(index, Promises.scenario(terms, settings.seed(), index));
        pending.add(
            threads == null
                ? CompletableFuture.completedFuture(work.get())
                : CompletableFuture.supplyAsync(work, threads));
      }
      if (pending.isEmpty()) {
        return Optional.empty();
      }
      try {
        Optional<Played> played = pending.remove().join();
        if (played.isPresent()) {
          return played;
        }
      } catch (CompletionException e) {
        throw e.getCause() instanceof RuntimeException cause ? cause : e;
      }
    }
  }

  private long nextIndex() {
    return Objects.requireNonNullElse(settings.shard(), Shard.WHOLE).scenario(dealt);
  }

  private int mostScenarios() {
    return Objects.requireNonNullElse(settings.scenarios(), Integer.MAX_VALUE);
  }

  private int deal() {
    int index = (int) nextIndex();
    dealt++;
    return index;
  }

  /** Runs this scenario now, in the place of a generated one. */
  Optional<Played> play(Scenario scenario) {
    stopping = settings.time() == null;
    rest();
    return play(deal(), scenario);
  }

  /** Empty if waiting out its clock moves would take longer than the time that is left. */
  private Optional<Played> play(int index, Scenario scenario) {
    Setup setup = free.remove();
    try {
      if (setup.timing() == Timing.WAIT
          && scenario.movesClock()
          && clockMoves(scenario).compareTo(timeLeft.get()) > 0) {
        skipped = true;
        return Optional.empty();
      }
      List<Trial> runs = new Trials(setup).all(scenario, () -> !timeLeft.get().isNegative());
      saveHistories(index, runs);
      setup.obstacles().reasons().forEach(obstacles::note);
      if (runs.get(runs.size() - 1).brokeDown()) {
        setup.teardown().await();
        // Chroma can be left failing every write, which no reset mends.
        setup.server().renew();
      }
      return Optional.of(new Played(index, scenario, runs));
    } finally {
      free.add(setup);
    }
  }

  /** Whether a scenario has been left out for want of time. */
  boolean skipped() {
    return skipped;
  }

  private static Duration clockMoves(Scenario scenario) {
    return scenario.steps().stream()
        .map(step -> step instanceof Step.Advance advance ? advance.by() : Duration.ZERO)
        .reduce(Duration.ZERO, Duration::plus);
  }

  private void saveHistories(int index, List<Trial> runs) {
    Path folder = settings.histories();
    for (int i = 0; folder != null && i < runs.size(); i++) {
      Path file = folder.resolve("%d-%06d-%d.jsonl".formatted(settings.seed(), index, i + 1));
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

  /**
   * Returns when no scenario is running, so that the engine's own server is free until {@link
   * #next}.
   */
  void rest() {
    pending.forEach(played -> played.handle((result, failure) -> true).join());
  }

  @Override
  public void close() {
    stopping = true;
    rest();
    if (threads != null) {
      threads.shutdown();
    }
    extra.forEach(Engine::close);
  }
}
