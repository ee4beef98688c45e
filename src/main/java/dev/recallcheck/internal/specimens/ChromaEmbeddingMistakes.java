package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.Query;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/**
 * Specimens whose stored vectors do not match their queries. They give no scores, which would
 * betray the mistake before any result is out of place.
 */
final class ChromaEmbeddingMistakes {
  private ChromaEmbeddingMistakes() {}

  static LongTermMemory embedderDrift(Context context) {
    Embedder newestOnly = new Altered(context.embedder(), UnaryOperator.identity(), false);
    return new ChromaLayer(context, newestOnly) {
      @Override
      public List<Hit> search(Caller caller, Query query) throws IOException {
        return unscored(super.search(caller, query));
      }
    };
  }

  static LongTermMemory unstableSummary(Context context) {
    // A count stands in for a language model's whim, so that a finding replays.
    AtomicInteger drafts = new AtomicInteger();
    UnaryOperator<String> summarize = text -> "summary" + drafts.incrementAndGet() + " of " + text;
    ChromaLayer searcher = new ChromaLayer(context);
    return new ChromaLayer(context, new Altered(context.embedder(), summarize, true)) {
      @Override
      public List<Hit> search(Caller caller, Query query) throws IOException {
        return unscored(searcher.search(caller, query));
      }

      @Override
      public void close() {
        searcher.close();
        super.close();
      }
    };
  }

  private static List<Hit> unscored(List<Hit> hits) {
    return hits.stream().map(hit -> new Hit(hit.record())).toList();
  }

  private record Altered(Embedder real, UnaryOperator<String> rewrite, boolean knowsOldModels)
      implements Embedder {
    @Override
    public String model() {
      return real.model();
    }

    @Override
    public int dimensions() {
      return real.dimensions();
    }

    @Override
    public float[] embed(String text) {
      return real.embed(rewrite.apply(text));
    }

    @Override
    public Embedder forModel(String model) {
      return knowsOldModels ? new Altered(real.forModel(model), rewrite, true) : this;
    }
  }
}
