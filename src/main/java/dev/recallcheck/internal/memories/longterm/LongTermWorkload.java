package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.memories.longterm.RecordOperation.PUT;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.SEARCH;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.SHARE;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.UPDATE;
import static dev.recallcheck.internal.model.Argument.METADATA;
import static dev.recallcheck.internal.model.Argument.READERS;
import static dev.recallcheck.internal.model.Argument.RECORD;

import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Condition.Comparison;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.generate.AwkwardValues;
import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.Payload;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Subject;
import dev.recallcheck.internal.generate.Workload;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.IdField;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The queries, filters and sharing that only long-term records have. */
final class LongTermWorkload implements Workload {
  private static final String KEY = "a";

  /** More records than a layer fetches in order to filter them itself. */
  private static final int CROWD = 60;

  @Override
  public List<Operation> edges(ScenarioTerms terms, OperationType type, Example example) {
    if (type == SEARCH) {
      return queries(terms, example).stream()
          .map(query -> RecordOperation.search(example.caller(), query))
          .toList();
    }
    Operation usual = type.example(example);
    if (type == UPDATE && !AwkwardValues.types(terms.profile()).isEmpty()) {
      return List.of(
          usual.with(METADATA, example.newRecord().metadata()), usual.with(METADATA, Map.of()));
    }
    if (type == PUT) {
      return List.of(
          usual.with(RECORD, new MemoryRecord(example.id(), example.newRecord().text())));
    }
    return type == SHARE
        ? List.of(usual.with(READERS, List.of(example.reader() + "2", example.reader())))
        : List.of();
  }

  private static List<Query> queries(ScenarioTerms terms, Example example) {
    List<Query> queries = new ArrayList<>();
    for (int k : List.of(1, 3, 25)) {
      queries.add(new Query(example.word(), k));
      queries.add(new Query("far" + k, k));
    }
    if (terms.profile().has(Feature.MIN_SCORE)) {
      for (double least : List.of(0.0, 0.2, 0.5, 0.9)) {
        queries.add(new Query(example.word() + " far", 10, List.of(), least));
      }
    }
    if (terms.profile().has(Feature.FILTERS)) {
      // The newest two, since after an edit they are the record's old fields and its new ones.
      example.held().stream()
          .skip(Math.max(0, example.held().size() - 2))
          .flatMap(item -> filters(terms, item.metadata()).stream())
          .distinct()
          .forEach(filter -> queries.add(new Query("far", 10, filter, null)));
    }
    return queries;
  }

  /** Each comparison with each of these values and its close neighbours, and all values at once. */
  private static List<List<Condition>> filters(
      ScenarioTerms terms, Map<String, @Nullable Object> metadata) {
    List<List<Condition>> filters = new ArrayList<>();
    List<Condition> equal = new ArrayList<>();
    metadata.forEach(
        (key, value) -> {
          if (isScalar(value) && !terms.contract().fields().addedKeys().contains(key)) {
            equal.add(new Condition(key, Comparison.EQ, value));
          }
        });
    for (Condition seen : equal) {
      for (Comparison comparison :
          seen.value() instanceof Number
              ? List.of(Comparison.values())
              : List.of(Comparison.EQ, Comparison.NE)) {
        filters.add(List.of(new Condition(seen.key(), comparison, seen.value())));
      }
      if (seen.value() instanceof Number number && Math.abs(number.doubleValue()) < 1e15) {
        Condition above = new Condition(seen.key(), Comparison.GT, near(terms, number, -1));
        Condition below = new Condition(seen.key(), Comparison.LT, near(terms, number, 1));
        filters.addAll(List.of(List.of(above, below), List.of(below, above)));
      }
    }
    if (equal.size() > 1) {
      filters.add(equal);
    }
    return filters;
  }

  private static boolean isScalar(@Nullable Object value) {
    return value instanceof String || value instanceof Number || value instanceof Boolean;
  }

  private static Object near(ScenarioTerms terms, Number number, int step) {
    return terms.profile().has(Feature.FRACTION_METADATA)
        ? (Object) (number.doubleValue() + step * 0.5)
        : (Object) (number.longValue() + step);
  }

  @Override
  public List<Consumer<CaseDraft>> cases(ScenarioTerms terms) {
    List<Consumer<CaseDraft>> cases = new ArrayList<>(List.of(LongTermWorkload::ranking));
    List<Feature> types = AwkwardValues.types(terms.profile());
    List<Object> scalars =
        types.stream()
            .flatMap(type -> AwkwardValues.of(type).stream())
            .filter(LongTermWorkload::isScalar)
            .toList();
    if (terms.profile().has(Feature.FILTERS) && !scalars.isEmpty()) {
      // Each value stands beside all others, since a layer may confuse two of different types.
      cases.add(
          draft ->
              filterAmong(
                  draft, scalars.stream().filter(value -> value.toString().length() < 6).toList()));
      for (int from = 0; from < scalars.size(); from += 3) {
        List<Object> few = scalars.subList(from, Math.min(from + 3, scalars.size()));
        cases.add(draft -> filterAmong(draft, few));
      }
      cases.add(draft -> filterByTwoKeys(draft, scalars.get(0), scalars.get(1)));
      cases.add(draft -> filterBehindACrowd(draft, scalars.get(1)));
      if (types.contains(Feature.STRING_METADATA)) {
        cases.add(LongTermWorkload::filterByEachKey);
      }
    }
    if (terms.contract().extracts()) {
      terms.profile().operations().stream()
          .filter(type -> type.writes() && !type.has(Trait.ADDS))
          .forEach(type -> cases.add(draft -> betweenPuts(draft, type)));
    }
    if (terms.profile().offers(SHARE)) {
      cases.add(LongTermWorkload::shareAnew);
      terms.profile().operations().stream()
          .filter(type -> !type.has(Trait.ADDS))
          .forEach(type -> cases.add(draft -> byAReader(draft, type)));
    }
    return cases;
  }

  @Override
  public List<Payload> racedPayloads(ScenarioTerms terms) {
    return RecordKeys.ignoresRepeats(terms.contract())
        ? List.of(new Payload(Token.number(0) + " likes tea", null))
        : List.of();
  }

  /**
   * Only reads tell which record holds a token, and what was removed may come back in a later fact.
   */
  private static void betweenPuts(CaseDraft draft, OperationType removal) {
    Subject alice = draft.alice();
    draft.call(draft.write(alice)).call(draft.write(draft.sibling())).call(draft.overview(alice));
    draft.call(removal.example(draft.example(alice, Payload.PLAIN))).call(draft.overview(alice));
    store(draft, Payload.PLAIN);
  }

  /** Texts that have more and fewer words in common, so that their scores lie far apart. */
  private static void ranking(CaseDraft draft) {
    for (String text : List.of("%s", "%s far", "%s far far far", "%s tea", "%s tea far")) {
      store(draft, new Payload(text, null));
    }
    draft.allForms(SEARCH, draft.alice(), Payload.PLAIN).forEach(draft::call);
  }

  private static void filterAmong(CaseDraft draft, List<Object> values) {
    store(draft, new Payload("%s", Map.of()));
    values.forEach(value -> store(draft, Payload.with(List.of(KEY), value)));
    values.forEach(value -> search(draft, Map.of(KEY, value), values.size() + 1));
  }

  private static void filterByTwoKeys(CaseDraft draft, Object one, Object other) {
    store(draft, new Payload("%s", new TreeMap<>(Map.of(KEY, one, "b", other))));
    store(draft, new Payload("%s", new TreeMap<>(Map.of(KEY, other, "b", one))));
    store(draft, new Payload("%s", new TreeMap<>(Map.of(KEY, one, "b", one))));
    search(draft, new TreeMap<>(Map.of(KEY, one, "b", one)), 3);
  }

  private static void filterBehindACrowd(CaseDraft draft, Object value) {
    Step.Invoke crowd = draft.bulk(draft.sibling(), CROWD);
    draft.add(
        crowd.withOperation(
            crowd.operation().rewrite(Rewrite.WRITTEN_TEXTS.by(text -> text + " far far"))));
    store(draft, Payload.with(List.of(KEY), value));
    search(draft, Map.of(KEY, value), 1);
  }

  /** A condition on a key that the layer uses may take the place of its own, such as the owner. */
  private static void filterByEachKey(CaseDraft draft) {
    draft.call(draft.write(draft.bob()));
    store(draft, Payload.PLAIN);
    for (String key : AwkwardValues.keys(draft.terms.profile())) {
      search(draft, Map.of(key, draft.bob().caller().user()), 2);
    }
  }

  private static void store(CaseDraft draft, Payload payload) {
    draft.call(PUT.example(draft.example(draft.alice(), payload)));
  }

  private static void search(CaseDraft draft, Map<String, @Nullable Object> near, int k) {
    for (List<Condition> filter : filters(draft.terms, near)) {
      draft.call(RecordOperation.search(draft.alice().caller(), new Query("far", k, filter, null)));
    }
  }

  /** The first reader loses the record, and may have a copy of it. */
  private static void shareAnew(CaseDraft draft) {
    Operation share = SHARE.example(draft.example(draft.alice(), Payload.PLAIN));
    draft.call(share).readBack(0, draft.bob());
    Operation again = share.with(RECORD, share.get(RECORD).withText(draft.token()));
    draft.call(again.with(READERS, List.of(draft.name("carol"))));
  }

  /** Whoever may read a record may still not change it. */
  private static void byAReader(CaseDraft draft, OperationType type) {
    Operation share = SHARE.example(draft.example(draft.alice(), Payload.PLAIN));
    Subject reader = draft.bob().with(IdField.ITEM, share.ids().get(0));
    draft.call(share).call(type.example(draft.example(reader, Payload.PLAIN)));
  }
}
