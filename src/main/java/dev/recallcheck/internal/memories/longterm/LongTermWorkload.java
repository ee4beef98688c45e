package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.memories.longterm.RecordOperation.PUT;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.PUT_ALL;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Condition.Comparison;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.generate.IdPairs.Pair;
import dev.recallcheck.internal.generate.Theme;
import dev.recallcheck.internal.generate.Workload;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Operations on long-term records. */
final class LongTermWorkload extends Workload {
  /** A user's records often share state, such as a counter, so many races are on two. */
  static final Source SOURCE = new Source(LongTermWorkload::new, 50, 55);

  private final boolean filters;
  private final boolean floors;
  private final boolean spans;
  private final List<MemoryRecord> written = new ArrayList<>();
  private @Nullable Boolean lastUpdatedText;

  /** The ids that each user has shared, which later calls name now and then. */
  private final Map<String, String> shared = new HashMap<>();

  /**
   * Whom and what an operation is about.
   *
   * @param anyId the same id, or now and then one that the caller has shared
   */
  record Aim(Caller caller, String ownId, String anyId) {}

  private LongTermWorkload(Draws draws) {
    super(draws);
    boolean queries = draws.theme() == Theme.QUERIES;
    this.filters = profile.has(Feature.FILTERS) && chance.percent(queries ? 85 : 35);
    this.floors = profile.has(Feature.MIN_SCORE) && chance.percent(queries ? 60 : 20);
    this.spans = chance.percent(40);
  }

  @Override
  protected Operation single(OperationType type, Pair pair) {
    Caller caller = caller(pair);
    String anyId = chance.percent(50) ? shared.getOrDefault(pair.user(), pair.id()) : pair.id();
    return ((RecordOperation) type).draw(this, new Aim(caller, pair.id(), anyId));
  }

  @Override
  protected Step.Invoke bulk(int id, Pair pair) {
    boolean batched = profile.offers(PUT_ALL) && chance.percent(85);
    MemoryRecord record = record(pair.id());
    Operation write =
        batched
            ? PUT_ALL.by(caller(pair)).with(Argument.RECORDS, List.of(record))
            : PUT.by(caller(pair)).with(Argument.RECORD, record);
    int count =
        limit <= 200 && chance.percent(50) ? limit + chance.between(0, 1) : pastPageSize(batched);
    return new Step.Invoke(id, 0, write).withCount(count);
  }

  private Caller caller(Pair pair) {
    return new Caller(pair.user(), span(Feature.SESSIONS, "s"), span(Feature.AGENTS, "a"));
  }

  private @Nullable String span(Feature feature, String stem) {
    return profile.has(feature) ? stem + (spans ? chance.between(1, 2) : 1) : null;
  }

  MemoryRecord record(String id) {
    MemoryRecord record = new MemoryRecord(id, payloads.text(), payloads.metadata());
    written.add(record);
    return record;
  }

  List<MemoryRecord> batch(String id) {
    Set<String> ids = new LinkedHashSet<>(List.of(id));
    for (int i = 2; i > 0; i--) {
      ids.add(
          chance.percent(70) ? chance.pick(draws.ids().pairs()).id() : "r" + chance.between(5, 7));
    }
    return ids.stream().map(this::record).toList();
  }

  String otherUser(Caller caller) {
    List<String> others =
        draws.ids().users().stream().filter(user -> !user.equals(caller.user())).toList();
    return others.isEmpty() || chance.percent(20) ? "carol" : chance.pick(others);
  }

  /** A shared record has an id of its own, so that a reader's results never hold one id twice. */
  MemoryRecord sharedRecord(Caller caller) {
    String id = "shared" + written.size();
    shared.put(caller.user(), id);
    return record(id);
  }

  Operation withNewFields(Operation update) {
    // Of two updates in a row, one can undo the other only in the field that it leaves alone.
    boolean metadata =
        payloads.hasMetadata()
            && chance.percent(lastUpdatedText == null ? 50 : lastUpdatedText ? 85 : 15);
    String text = !metadata || chance.percent(30) ? payloads.text() : null;
    lastUpdatedText = !metadata;
    if (text != null) {
      written.add(new MemoryRecord(update.get(Argument.ID), text));
    }
    return update
        .with(Argument.TEXT, text)
        .with(Argument.METADATA, metadata ? payloads.metadata() : null);
  }

  Query query() {
    String text =
        chance.percent(50)
            ? word()
            : chance.percent(60) ? word() + " " + word() : "far" + chance.between(1, 9);
    Double minScore =
        floors && chance.percent(50) ? chance.pick(List.of(0.0, 0.2, 0.5, 0.6, 0.9)) : null;
    List<Condition> filter = filters && chance.percent(65) ? filter() : List.of();
    return new Query(text, chance.pick(List.of(1, 1, 2, 3, 5, 10, 25)), filter, minScore);
  }

  private String word() {
    String token = written.isEmpty() ? "" : Token.of(chance.pick(written).text());
    return Show.isPlainName(token) ? token : "far";
  }

  /** Conditions on values that were written, or on their close neighbours. */
  private List<Condition> filter() {
    Set<String> added = draws.terms().contract().fields().addedKeys();
    List<Condition> candidates =
        written.stream()
            .flatMap(record -> record.metadata().entrySet().stream())
            .filter(entry -> !added.contains(entry.getKey()))
            .flatMap(entry -> equalTo(entry.getKey(), entry.getValue()))
            .toList();
    if (candidates.isEmpty()) {
      return List.of();
    }
    List<Condition> numeric = candidates.stream().filter(c -> c.value() instanceof Number).toList();
    if (!numeric.isEmpty() && chance.percent(50)) {
      Condition seen = chance.pick(numeric);
      Condition lower = near(seen, Comparison.GT, Comparison.GTE);
      return chance.shuffled(List.of(lower, near(seen, Comparison.LT, Comparison.LTE)));
    }
    List<Condition> filter = new ArrayList<>();
    for (int i = chance.percent(30) ? 2 : 1; i > 0; i--) {
      Condition seen = chance.pick(candidates);
      Comparison[] unordered = {Comparison.EQ, Comparison.EQ, Comparison.NE};
      filter.add(near(seen, seen.value() instanceof Number ? Comparison.values() : unordered));
    }
    return filter;
  }

  private static Stream<Condition> equalTo(String key, @Nullable Object value) {
    return value instanceof String || value instanceof Number || value instanceof Boolean
        ? Stream.of(new Condition(key, Comparison.EQ, value))
        : Stream.empty();
  }

  private Condition near(Condition seen, Comparison... comparisons) {
    Object value = seen.value();
    if (value instanceof Number number && Math.abs(number.doubleValue()) < 1e15) {
      int step = chance.between(-1, 1);
      boolean fractions = profile.has(Feature.FRACTION_METADATA);
      if (fractions && (value instanceof Double || chance.percent(30))) {
        value = number.doubleValue() + step * 0.5;
      } else {
        value = number.longValue() + step;
      }
    }
    return new Condition(seen.key(), chance.pick(List.of(comparisons)), value);
  }
}
