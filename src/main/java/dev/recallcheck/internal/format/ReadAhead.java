package dev.recallcheck.internal.format;

import dev.recallcheck.internal.Daemons;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * Takes parsed values on a second thread, so that a long file is parsed while its values are put to
 * use. They are taken in order, and a short file starts no thread.
 */
final class ReadAhead {
  /** A batch is handed over at this many characters, which also bounds the memory of two. */
  private static final int BATCH = 1 << 16;

  private final Consumer<Node> consumer;
  private final ExecutorService taker = Executors.newSingleThreadExecutor(new Daemons("read"));
  private List<Node> batch = new ArrayList<>();
  private int characters;
  private CompletableFuture<?> handedOver = CompletableFuture.completedFuture(null);

  ReadAhead(Consumer<Node> consumer) {
    this.consumer = consumer;
  }

  void add(Node value, int size) {
    batch.add(value);
    characters += size;
    if (characters >= BATCH) {
      List<Node> full = awaitTurn();
      handedOver = CompletableFuture.runAsync(() -> full.forEach(consumer), taker);
    }
  }

  /**
   * Takes the rest, also before a parser's error is thrown, since an earlier mistake comes first.
   */
  void finish() {
    try {
      awaitTurn().forEach(consumer);
    } finally {
      taker.shutdown();
    }
  }

  /** Gives up the batch, once those before it have been taken. */
  private List<Node> awaitTurn() {
    List<Node> next = batch;
    batch = new ArrayList<>();
    characters = 0;
    try {
      handedOver.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
    }
    return next;
  }
}
