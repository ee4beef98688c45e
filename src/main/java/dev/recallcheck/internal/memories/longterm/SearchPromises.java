package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.memories.longterm.RecordOperation.SEARCH;

import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.evidence.Draft;
import dev.recallcheck.internal.evidence.MetadataPromises;
import dev.recallcheck.internal.evidence.Observed;
import dev.recallcheck.internal.evidence.Promise;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.generate.AwkwardValues;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.WordEmbedder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a search promises: its order, its limits, and what it may leave out. */
final class SearchPromises {
  /** Filling a store with more records than this takes too long to ask of every pass. */
  private static final int MOST_RECORDS = 10_000;

  /** Among so many words, some score far below zero against any text. */
  private static final int FAR_WORDS = 2000;

  private static final int RECALL_SAMPLE = 100;

  private final Terms terms;
  private final Contract contract;
  private final @Nullable Double threshold;
  private final List<Promise> all = new ArrayList<>();

  private SearchPromises(Terms terms) {
    this.terms = terms;
    this.contract = terms.contract();
    this.threshold = contract.find(RecordKeys.THRESHOLD).orElse(null);
  }

  static List<Promise> of(Terms terms) {
    SearchPromises promises = new SearchPromises(terms);
    promises.addRanking();
    promises.addSizes();
    promises.addArguments();
    return promises.all;
  }

  /** A threshold can lie so high that no two records pass it, or so low that all do. */
  private void addRanking() {
    Promise metric =
        new Promise(
            "metric",
            run ->
                run.calls().stream()
                    .filter(call -> call.type() == SEARCH && call.answer().hits().size() > 1)
                    .limit(3)
                    .anyMatch(search -> run.couldNotAnswer(search, reversed(search))),
            draft -> draft.fill(3, alike()).call(search(draft, alike() + "m1", 3)));
    all.add(threshold == null ? metric : metric.optional());
    if (threshold != null) {
      Contract unlimited = contract.with(RecordKeys.THRESHOLD, null);
      all.add(
          new Promise(
                  "threshold",
                  run -> run.rulesOut(unlimited),
                  draft -> draft.fill(1, "").call(search(draft, farthestFrom("m1"), 1)))
              .optional());
    }
  }

  private static Answer reversed(Call search) {
    List<Hit> hits = new ArrayList<>(search.answer().hits());
    Collections.reverse(hits);
    return new Answer.Hits(hits);
  }

  /** A start that brings texts close enough to each other to pass a high threshold together. */
  private String alike() {
    return "tea ".repeat(threshold == null || threshold <= 0.1 ? 0 : threshold <= 0.7 ? 3 : 40);
  }

  private static Operation search(Draft draft, String text, int k) {
    return RecordOperation.search(draft.alice(), new Query(text, k));
  }

  private static String farthestFrom(String text) {
    float[] from = WordEmbedder.FIRST.embed(text);
    Map<Double, String> byScore = new TreeMap<>();
    for (int n = 0; n < FAR_WORDS; n++) {
      float[] to = WordEmbedder.FIRST.embed("far" + n);
      byScore.put(IntStream.range(0, to.length).mapToDouble(i -> from[i] * to[i]).sum(), "far" + n);
    }
    return byScore.values().iterator().next();
  }

  private void addSizes() {
    int exact = contract.get(RecordKeys.EXACT_UP_TO);
    if (exact > 0) {
      all.add(among("exactUpTo", exact / 2 + 1, exact, exact));
    }
    if (contract.get(RecordKeys.RECALL) * RECALL_SAMPLE >= 1 && exact < MOST_RECORDS) {
      all.add(among("recall", exact + 1, Integer.MAX_VALUE, Math.max(exact + 1, RECALL_SAMPLE)));
    }
  }

  /** The witness is a search by a caller who has had from {@code least} to {@code most} records. */
  private Promise among(String name, int least, int most, int filled) {
    Promise promise =
        new Promise(
            name,
            run ->
                run.written() >= least
                    && run.calls().stream()
                        .filter(call -> call.ok() && call.type() == SEARCH)
                        .filter(search -> given(run, search) >= least && given(run, search) <= most)
                        .limit(3)
                        .anyMatch(search -> run.couldNotAnswer(search, new Answer.Hits(List.of()))),
            draft -> {
              draft.fill(filled <= MOST_RECORDS ? filled : 1, alike());
              for (String word : List.of("m1", "far1", "far2")) {
                draft.call(search(draft, alike() + word, RECALL_SAMPLE));
              }
            });
    return filled <= MOST_RECORDS && alike().isEmpty() ? promise : promise.optional();
  }

  private static long given(Observed run, Call search) {
    return run.calls().stream()
        .filter(call -> call.ok() && call.before(search) && run.sameScope(call, search))
        .mapToLong(call -> call.operation().records().size())
        .sum();
  }

  private void addArguments() {
    if (terms.profile().has(Feature.FILTERS)) {
      all.add(
          obeyed(
              Feature.FILTERS,
              query -> new Query(query.text(), query.k(), List.of(), query.minScore()),
              this::aimFilter));
    }
    if (terms.profile().has(Feature.MIN_SCORE)) {
      all.add(
          obeyed(
              Feature.MIN_SCORE,
              query -> new Query(query.text(), query.k(), query.filter(), null),
              draft -> {
                // One of the two differs from what the threshold would do, wherever that lies.
                draft.call(draft.write(draft.alice(), "r1", "m1 tea", Map.of()));
                for (double lowest : List.of(0.99, 0.0)) {
                  draft.call(
                      RecordOperation.search(draft.alice(), new Query("m1", 2, List.of(), lowest)));
                }
              }));
    }
  }

  private void aimFilter(Draft draft) {
    List<Feature> types =
        MetadataPromises.types(terms).stream()
            .filter(type -> type != Feature.LIST_METADATA && type != Feature.NESTED_METADATA)
            .toList();
    List<Object> values =
        AwkwardValues.of(types.isEmpty() ? Feature.STRING_METADATA : draft.inTurn(types));
    String key = MetadataPromises.key(contract, 0);
    Map<String, @Nullable Object> metadata =
        types.isEmpty() ? Map.of() : Map.of(key, values.get(0));
    draft.call(draft.write(draft.alice(), "r1", "m1", metadata));
    for (Object value : values.subList(0, 2)) {
      List<Condition> filter = List.of(new Condition(key, Condition.Comparison.EQ, value));
      draft.call(RecordOperation.search(draft.alice(), new Query("m1", 2, filter, null)));
    }
  }

  /** The witness is an answer that would be illegal for the query without that argument. */
  private static Promise obeyed(
      Feature feature, UnaryOperator<Query> without, Consumer<Draft> aim) {
    UnaryOperator<Operation> ignoring =
        operation ->
            operation
                .find(Argument.QUERY)
                .map(query -> operation.with(Argument.QUERY, without.apply(query)))
                .orElse(operation);
    return new Promise(Words.of(feature), run -> run.rulesOutReading(ignoring), aim)
        .refusable(operation -> !ignoring.apply(operation).equals(operation));
  }
}
