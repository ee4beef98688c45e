package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Specimens that hold the right records, and answer with the wrong ones. */
final class ChromaReadMistakes {
  private static final double DEFAULT_THRESHOLD = 0.3;
  private static final int PAGE = 20;

  private ChromaReadMistakes() {}

  static LongTermMemory hiddenThreshold(Context context) {
    return new ChromaLayer(context) {
      @Override
      public List<Hit> search(Caller caller, Query query) throws IOException {
        Double minScore = Objects.requireNonNullElse(query.minScore(), DEFAULT_THRESHOLD);
        return super.search(caller, new Query(query.text(), query.k(), query.filter(), minScore));
      }
    };
  }

  static LongTermMemory filterLosesBound(Context context) {
    return new ChromaLayer(context) {
      @Override
      public List<Hit> search(Caller caller, Query query) throws IOException {
        Map<String, Condition> byKey = new LinkedHashMap<>();
        query.filter().forEach(condition -> byKey.put(condition.key(), condition));
        List<Condition> filter = List.copyOf(byKey.values());
        return super.search(caller, new Query(query.text(), query.k(), filter, query.minScore()));
      }
    };
  }

  static LongTermMemory distanceAsScore(Context context) {
    return new ChromaLayer(context) {
      @Override
      public List<Hit> search(Caller caller, Query query) throws IOException {
        Double minScore = query.minScore();
        Query unbounded = new Query(query.text(), query.k(), query.filter(), null);
        return super.search(caller, unbounded).stream()
            .filter(hit -> minScore == null || distance(hit) >= minScore)
            .toList();
      }
    };
  }

  static LongTermMemory listCapped(Context context) {
    return new ChromaLayer(context) {
      @Override
      public List<MemoryRecord> list(Caller caller) throws IOException {
        return super.list(caller).stream().limit(PAGE).toList();
      }
    };
  }

  private static double distance(Hit hit) {
    return 1 - Objects.requireNonNull(hit.score());
  }
}
