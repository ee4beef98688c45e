package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.memories.longterm.RecordOperation.SEARCH;
import static dev.recallcheck.internal.model.Argument.QUERY;

import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.evidence.MetadataPromises;
import dev.recallcheck.internal.evidence.ObservedRun;
import dev.recallcheck.internal.evidence.Promise;
import dev.recallcheck.internal.evidence.ScenarioDraft;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.generate.AwkwardValues;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Values;
import dev.recallcheck.internal.model.WordEmbedder;
import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** What a search promises: its order, its limits, and what it may leave out. */
record SearchPromises(Contract contract, Profile profile) {
  /** Filling a store with more records than this takes too long to ask of every pass. */
  private static final int MOST_RECORDS = 10_000;

  /** Among so many words, some score far below zero against any text. */
  private static final int FAR_WORDS = 2000;

  private static final int RECALL_SAMPLE = 100;

  List<Promise> list() {
    if (contract.memory().mayShowNothing(contract, SEARCH)) {
      return profile.has(Feature.FILTERS) ? List.of(filterAlone()) : List.of();
    }
    // A threshold can lie so high that no two records pass it, or so low that all do.
    boolean hasThreshold = contract.find(RecordKeys.THRESHOLD).isPresent();
    List<Promise> all = new ArrayList<>(List.of(metric().optionalIf(hasThreshold)));
    if (hasThreshold) {
      all.add(threshold().optional());
    }
    int exact = contract.get(RecordKeys.EXACT_UP_TO);
    if (exact > 0) {
      all.add(among("exactUpTo", exact / 2 + 1, exact, exact));
    }
    if (contract.get(RecordKeys.RECALL) * RECALL_SAMPLE >= 1 && exact < MOST_RECORDS) {
      all.add(among("recall", exact + 1, Integer.MAX_VALUE, Math.max(exact + 1, RECALL_SAMPLE)));
    }
    if (profile.has(Feature.FILTERS)) {
      UnaryOperator<Query> without =
          query -> new Query(query.text(), query.k(), List.of(), query.minScore());
      all.add(obeyed(Feature.FILTERS, without, this::aimFilter));
    }
    if (profile.has(Feature.MIN_SCORE)) {
      UnaryOperator<Query> without =
          query -> new Query(query.text(), query.k(), query.filter(), null);
      all.add(obeyed(Feature.MIN_SCORE, without, SearchPromises::aimMinScore));
    }
    return all;
  }

  /**
   * Where no hit is due, the witness is a filter that rules out a record which its caller has
   * written.
   */
  private Promise filterAlone() {
    Values values = new Values(contract.fields());
    BiPredicate<Call, Call> rulesOut =
        (search, put) ->
            put.operation().records().stream()
                .anyMatch(
                    record ->
                        !new Filter(search.operation().get(QUERY).filter(), values)
                            .mayMatch(record.metadata()));
    return new Promise(
            Words.of(Feature.FILTERS),
            run ->
                run.successes(SEARCH)
                    .anyMatch(
                        search ->
                            run.calls().stream()
                                .filter(run.before(search).and(Call::ok))
                                .anyMatch(put -> rulesOut.test(search, put))),
            this::aimFilter)
        .refusable(read -> read.find(QUERY).filter(query -> !query.filter().isEmpty()).isPresent());
  }

  private Promise metric() {
    return new Promise(
        "metric",
        run ->
            run.successes(SEARCH)
                .filter(search -> search.answer().hits().size() > 1)
                .limit(ObservedRun.MOST_READS)
                .anyMatch(search -> run.couldNotAnswer(search, reversed(search))),
        draft -> search(draft.fill(3, alike()), new Query(alike() + "m1", 3)));
  }

  private static Answer reversed(Call search) {
    List<Hit> hits = new ArrayList<>(search.answer().hits());
    Collections.reverse(hits);
    return new Answer.Hits(hits);
  }

  /** A start that brings texts close enough to each other to pass a high threshold together. */
  private String alike() {
    double threshold = contract.find(RecordKeys.THRESHOLD).orElse(0.0);
    return threshold <= 0.1 ? "" : "tea ".repeat(threshold <= 0.7 ? 3 : 40);
  }

  private static void search(ScenarioDraft draft, Query query) {
    draft.call(RecordOperation.search(draft.alice(), query));
  }

  private Promise threshold() {
    return new Promise(
        "threshold",
        run -> run.rulesOut(contract.with(RecordKeys.THRESHOLD, null)),
        draft -> search(draft.fill(1, ""), new Query(farthestFrom("m1"), 1)));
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

  /** The witness is a search by a caller who has had from {@code least} to {@code most} records. */
  private Promise among(String name, int least, int most, int filled) {
    Predicate<ObservedRun> witnessed =
        run ->
            run.written() >= least
                && run.successes(SEARCH)
                    .filter(search -> given(run, search) >= least && given(run, search) <= most)
                    .limit(ObservedRun.MOST_READS)
                    .anyMatch(run::couldNotBeEmpty);
    Consumer<ScenarioDraft> aim =
        draft -> {
          draft.fill(filled <= MOST_RECORDS ? filled : 1, alike());
          for (String word : List.of("m1", "far1", "far2")) {
            search(draft, new Query(alike() + word, RECALL_SAMPLE));
          }
        };
    return new Promise(name, witnessed, aim)
        .optionalIf(filled > MOST_RECORDS || !alike().isEmpty());
  }

  private static long given(ObservedRun run, Call search) {
    return run.calls().stream()
        .filter(run.before(search).and(Call::ok))
        .mapToLong(call -> call.operation().records().size())
        .sum();
  }

  private void aimFilter(ScenarioDraft draft) {
    List<Feature> types = new ArrayList<>(AwkwardValues.types(profile));
    types.removeAll(List.of(Feature.LIST_METADATA, Feature.NESTED_METADATA));
    List<Object> values =
        AwkwardValues.of(types.isEmpty() ? Feature.STRING_METADATA : draft.inTurn(types));
    String key = MetadataPromises.key(contract, 0);
    draft.store(draft.alice(), "m1", types.isEmpty() ? Map.of() : Map.of(key, values.get(0)));
    for (Object value : values.subList(0, 2)) {
      List<Condition> filter = List.of(new Condition(key, Condition.Comparison.EQ, value));
      search(draft, new Query("m1", 2, filter, null));
    }
  }

  /** One of the two differs from what the threshold would do, wherever that lies. */
  private static void aimMinScore(ScenarioDraft draft) {
    draft.store(draft.alice(), "m1 tea", Map.of());
    search(draft, new Query("m1", 2, List.of(), 0.99));
    search(draft, new Query("m1", 2, List.of(), 0.0));
  }

  /** The witness is an answer that would be illegal for the query without that argument. */
  private static Promise obeyed(
      Feature feature, UnaryOperator<Query> without, Consumer<ScenarioDraft> aim) {
    UnaryOperator<Operation> ignoring =
        read -> read.type() == SEARCH ? read.with(QUERY, without.apply(read.get(QUERY))) : read;
    return new Promise(Words.of(feature), run -> run.rulesOutReading(ignoring), aim)
        .refusable(operation -> !ignoring.apply(operation).equals(operation));
  }
}
