package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Values;
import dev.recallcheck.internal.model.WordEmbedder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The rules for one search result: its order, scores and filter, and which records it had to
 * include. Under an unknown embedder all records tie, and any may lie below a threshold.
 */
final class SearchRules {
  /** Counting on past this many would change no verdict, and each may cost a search. */
  static final int ENOUGH_MISSED = 10;

  /** Scores this close are a tie: stores compute them in single precision. */
  private static final double ROUNDING = 1e-4;

  /** Layers often round the score that they show to three places. */
  private static final double SHOWN_ROUNDING = 1e-3;

  private final Contract contract;
  private final Query query;
  private final List<Hit> hits;
  private final @Nullable Map<String, float[]> vectors;
  private final Filter filter;

  /** No result may score below this. */
  private final double floor;

  /** No record that scores above this may be left out. */
  private final double cutoff;

  SearchRules(
      Contract contract, Query query, List<Hit> hits, @Nullable Map<String, float[]> vectors) {
    this.contract = contract;
    this.query = query;
    this.hits = hits;
    this.vectors = vectors;
    this.filter = new Filter(query.filter(), new Values(contract.fields()));
    Double lowest =
        query.minScore() != null
            ? query.minScore()
            : contract.find(RecordKeys.THRESHOLD).orElse(null);
    this.floor = lowest == null || vectors == null ? Double.NEGATIVE_INFINITY : lowest;
    boolean full = hits.size() >= query.k();
    if (RecordKeys.ranksAnyhow(contract) || (vectors == null && (full || lowest != null))) {
      this.cutoff = Double.POSITIVE_INFINITY;
    } else if (full) {
      this.cutoff = hits.stream().mapToDouble(h -> score(h.record().text())).min().orElse(floor);
    } else {
      this.cutoff = floor;
    }
  }

  /** Whether leaving a record out can be wrong at all. */
  boolean demandsAny() {
    return cutoff < Double.POSITIVE_INFINITY;
  }

  /** Whether a record with this content could not have been left out. */
  boolean demands(StoredRecord stored) {
    return beatsCutoff(stored.text()) && filter.mustMatch(stored.metadata());
  }

  boolean beatsCutoff(String text) {
    return score(text) > cutoff + ROUNDING;
  }

  /** How many of the results may be at least as good as this text. */
  int rank(String text) {
    double score = score(text);
    return (int) hits.stream().filter(h -> score(h.record().text()) >= score - ROUNDING).count();
  }

  /**
   * Of the records that an approximate search left out, those that were among the best {@code k},
   * if they are more than the recall allows.
   *
   * @param rank as {@link #rank} gives it
   * @param demanded whether an exact search would have returned the record
   */
  <T> List<T> missed(List<T> leftOut, ToIntFunction<T> rank, Predicate<T> demanded) {
    List<T> missed = new ArrayList<>();
    for (T record : leftOut.stream().sorted(Comparator.comparingInt(rank)).toList()) {
      if (rank.applyAsInt(record) + missed.size() < query.k() && demanded.test(record)) {
        missed.add(record);
      }
      if (missed.size() >= ENOUGH_MISSED && isTooMany(missed.size())) {
        break;
      }
    }
    return isTooMany(missed.size()) ? missed : List.of();
  }

  private boolean isTooMany(int missed) {
    int due = Math.min(query.k(), hits.size() + missed);
    return due - missed < (long) Math.floor(contract.get(RecordKeys.RECALL) * due + 1e-9);
  }

  /** What is wrong with the result whatever the store holds, if anything. */
  @Nullable String objection() {
    String unfit = AnyRanking.objection(query, hits, filter);
    if (unfit != null || RecordKeys.ranksAnyhow(contract)) {
      return unfit;
    }
    Hit misscored = misscored().orElse(null);
    if (misscored != null) {
      return "%s with the score %s, not %s"
          .formatted(
              Show.name(misscored.record().id()),
              Show.score(score(misscored.record().text())),
              Show.score(Objects.requireNonNull(misscored.score())));
    }
    double worst = Double.POSITIVE_INFINITY;
    for (Hit hit : hits) {
      double score = score(hit.record().text());
      String id = Show.name(hit.record().id());

      if (score < floor - ROUNDING) {
        return "no " + id + ", whose score " + Show.score(score) + " is below " + Show.score(floor);
      }
      if (score > worst + ROUNDING) {
        return "%s (score %s) before the result that scores %s"
            .formatted(id, Show.score(score), Show.score(worst));
      }

      worst = Math.min(worst, score);
    }
    return null;
  }

  /** The first result that shows another score than its text has, where scores are judged. */
  Optional<Hit> misscored() {
    boolean judged = vectors != null && !RecordKeys.ranksAnyhow(contract);
    return hits.stream()
        .filter(
            hit ->
                judged
                    && hit.score() != null
                    && !(Math.abs(hit.score() - score(hit.record().text())) <= SHOWN_ROUNDING))
        .findFirst()
        .filter(hit -> AnyRanking.objection(query, hits, filter) == null);
  }

  private double score(String text) {
    if (vectors == null) {
      return 0;
    }
    float[] a = vectors.computeIfAbsent(query.text(), WordEmbedder.FIRST::embed);
    float[] b = vectors.computeIfAbsent(text, WordEmbedder.FIRST::embed);
    double cosine = 0;
    for (int i = 0; i < a.length; i++) {
      cosine += (double) a[i] * b[i];
    }
    // Between unit vectors the dot product is the cosine, and the squared distance is 2 - 2 cos.
    return contract.get(RecordKeys.METRIC) == RecordKeys.Metric.L2 ? 1 / (3 - 2 * cosine) : cosine;
  }
}
