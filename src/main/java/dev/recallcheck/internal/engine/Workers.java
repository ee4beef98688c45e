package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.generate.Generator;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.report.Histories;
import dev.recallcheck.internal.run.Rig;
import dev.recallcheck.internal.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Path;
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
import org.jspecify.annotations.Nullable;

/** Runs a search's scenarios, on a server for each worker, and hands them back in their order. */
final class Workers implements AutoCloseable {
  /** How many scenarios each worker may be ahead of the oldest that is still running. */
  private static final int LEAD = 16;

  private final Settings settings;
  private final Terms terms;
  private final List<Engine> extra = new ArrayList<>();
  private final BlockingQueue<Rig> free = new LinkedBlockingQueue<>();
  private final Deque<CompletableFuture<Optional<Played>>> pending = new ArrayDeque<>();
  private final @Nullable ExecutorService threads;
  private volatile boolean stopping;
  private int dealt;

  /** A scenario and its runs, of which the last is the first to fail, if any does. */
  record Played(int index, Scenario scenario, List<Trial> runs) {}

  Workers(Engine engine, Settings settings, Terms terms) {
    this.settings = settings;
    this.terms = terms;
    this.threads =
        settings.workers() == 1 ? null : Executors.newFixedThreadPool(settings.workers());
    free.add(engine.rig());
    try {
      while (free.size() < settings.workers()) {
        extra.add(engine.sibling());
        free.add(extra.get(extra.size() - 1).rig());
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** The next scenario. Once there is no more time, only those that have been run already. */
  Optional<Played> next(boolean inTime) {
    stopping = !inTime;
    int wanted = threads == null ? 1 : LEAD * settings.workers();
    while (inTime && pending.size() < wanted) {
      long index = Objects.requireNonNullElse(settings.shard(), Shard.WHOLE).scenario(dealt);
      if (index >= Objects.requireNonNullElse(settings.scenarios(), Integer.MAX_VALUE)) {
        break;
      }
      dealt++;
      pending.add(
          threads == null
              ? CompletableFuture.completedFuture(play((int) index))
              : CompletableFuture.supplyAsync(() -> play((int) index), threads));
    }
    try {
      return pending.isEmpty() ? Optional.empty() : pending.remove().join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private Optional<Played> play(int index) {
    if (stopping) {
      return Optional.empty();
    }
    Rig rig = free.remove();
    try {
      Scenario scenario = Generator.scenario(terms, settings.seed(), index);
      List<Trial> runs = new Trials(rig).all(scenario);
      saveHistories(index, runs);
      if (runs.get(runs.size() - 1).brokeDown()) {
        rig.teardown().await();
        // Chroma can be left failing every write, which no reset mends.
        rig.server().renew();
      }
      return Optional.of(new Played(index, scenario, runs));
    } finally {
      free.add(rig);
    }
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
        throw new SetupException(Show.visible("cannot save the history " + file + ": " + e), e);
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
