package dev.recallcheck.internal.generate;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Condition.Comparison;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Operations on long-term records. */
final class LongTermWorkload implements Workload {
  private final Dice dice;
  private final Contract contract;
  private final Profile profile;
  private final Cast cast;
  private final Payloads payloads;
  private final int index;
  private final boolean filters;
  private final boolean floors;
  private final boolean spans;
  private final List<MemoryRecord> written = new ArrayList<>();
  private @Nullable Boolean lastUpdatedText;

  /** The ids that each user has shared, which later calls name now and then. */
  private final Map<String, String> shared = new HashMap<>();

  LongTermWorkload(Dice dice, Terms terms, Cast cast, Payloads payloads, Theme theme, int index) {
    this.dice = dice;
    this.contract = terms.contract();
    this.profile = terms.profile();
    this.cast = cast;
    this.payloads = payloads;
    this.index = index;
    this.filters = profile.has(Feature.FILTERS) && dice.percent(theme == Theme.QUERIES ? 85 : 35);
    this.floors = profile.has(Feature.MIN_SCORE) && dice.percent(theme == Theme.QUERIES ? 60 : 20);
    this.spans = dice.percent(40);
  }

  @Override
  public Operation single(OperationType kind, List<String> pair) {
    Caller caller = caller(pair);
    String id = pair.get(1);
    String aimedAt = dice.percent(50) ? shared.getOrDefault(caller.user(), id) : id;
    return switch (kind) {
      case PUT -> new Operation.Put(caller, record(id));
      case PUT_ALL -> new Operation.PutAll(caller, batch(id));
      case SHARE -> share(caller);
      case SEARCH -> new Operation.Search(caller, query());
      case UPDATE -> update(caller, aimedAt);
      case GET, DELETE -> new Operation.ById(kind, caller, aimedAt);
      default -> new Operation.Whole(kind, caller);
    };
  }

  @Override
  public Draw bulk(List<String> pair) {
    boolean batched = profile.offers(OperationType.PUT_ALL) && dice.percent(85);
    MemoryRecord record = record(pair.get(1));
    Integer cap = contract.retrieval().listCap();
    return new Draw(
        batched
            ? new Operation.PutAll(caller(pair), List.of(record))
            : new Operation.Put(caller(pair), record),
        cap != null && cap <= 200 && dice.percent(50)
            ? cap + dice.between(0, 1)
            : Workload.pastPageSize(dice, index, batched));
  }

  private Caller caller(List<String> pair) {
    return new Caller(pair.get(0), span(Feature.SESSIONS, "s"), span(Feature.AGENTS, "a"));
  }

  private @Nullable String span(Feature feature, String stem) {
    return profile.has(feature) ? stem + (spans ? dice.between(1, 2) : 1) : null;
  }

  private MemoryRecord record(String id) {
    MemoryRecord record = new MemoryRecord(id, payloads.text(), payloads.metadata());
    written.add(record);

    return record;
  }

  private List<MemoryRecord> batch(String id) {
    Set<String> ids = new LinkedHashSet<>(List.of(id));
    for (int i = 2; i > 0; i--) {
      ids.add(dice.percent(70) ? dice.pick(cast.pairs()).get(1) : "r" + dice.between(5, 7));
    }
    return ids.stream().map(this::record).toList();
  }

  /** A shared record has an id of its own, so that a reader's results never hold one id twice. */
  private Operation share(Caller caller) {
    List<String> others =
        cast.users().stream().filter(user -> !user.equals(caller.user())).toList();
    String reader = others.isEmpty() || dice.percent(20) ? "carol" : dice.pick(others);
    String id = "shared" + written.size();
    shared.put(caller.user(), id);
    return new Operation.Put(caller, record(id), List.of(reader));
  }

  private Operation update(Caller caller, String id) {
    // Of two updates in a row, one can undo the other only in the field that it leaves alone.
    boolean metadata =
        payloads.hasMetadata()
            && dice.percent(lastUpdatedText == null ? 50 : lastUpdatedText ? 85 : 15);
    String text = !metadata || dice.percent(30) ? payloads.text() : null;
    lastUpdatedText = !metadata;
    Operation.Update update =
        new Operation.Update(caller, id, text, metadata ? payloads.metadata() : null);
    if (text != null) {
      written.add(new MemoryRecord(id, text));
    }
    return update;
  }

  private Query query() {
    String text =
        dice.percent(50)
            ? word()
            : dice.percent(60) ? word() + " " + word() : "far" + dice.between(1, 9);
    Double minScore =
        floors && dice.percent(50) ? dice.pick(List.of(0.0, 0.2, 0.5, 0.6, 0.9)) : null;
    List<Condition> filter = filters && dice.percent(65) ? filter() : List.of();
    return new Query(text, dice.pick(List.of(1, 1, 2, 3, 5, 10, 25)), filter, minScore);
  }

  private String word() {
    String token = written.isEmpty() ? "" : Token.of(dice.pick(written).text());
    return Show.isPlainName(token) ? token : "far";
  }

  /** Conditions on values that were written, or on their close neighbours. */
  private List<Condition> filter() {
    List<Condition> candidates = new ArrayList<>();
    for (MemoryRecord record : written) {
      record
          .metadata()
          .forEach(
              (key, value) -> {
                boolean scalar =
                    value instanceof String || value instanceof Number || value instanceof Boolean;
                if (value != null && scalar && !contract.fields().addedKeys().contains(key)) {
                  candidates.add(new Condition(key, Comparison.EQ, value));
                }
              });
    }
    if (candidates.isEmpty()) {
      return List.of();
    }
    List<Condition> numeric = candidates.stream().filter(c -> c.value() instanceof Number).toList();
    if (!numeric.isEmpty() && dice.percent(50)) {
      Condition seen = dice.pick(numeric);
      return dice.shuffled(
          List.of(
              near(seen, List.of(Comparison.GT, Comparison.GTE)),
              near(seen, List.of(Comparison.LT, Comparison.LTE))));
    }
    List<Condition> filter = new ArrayList<>();
    for (int i = dice.percent(30) ? 2 : 1; i > 0; i--) {
      Condition seen = dice.pick(candidates);
      List<Comparison> unordered = List.of(Comparison.EQ, Comparison.EQ, Comparison.NE);
      filter.add(
          near(seen, seen.value() instanceof Number ? List.of(Comparison.values()) : unordered));
    }
    return filter;
  }

  private Condition near(Condition seen, List<Comparison> comparisons) {
    Object value = seen.value();
    if (value instanceof Number number && Math.abs(number.doubleValue()) < 1e15) {
      int step = dice.between(-1, 1);
      if (profile.has(Feature.FRACTION_METADATA) && (value instanceof Double || dice.percent(30))) {
        value = number.doubleValue() + step * 0.5;
      } else {
        value = number.longValue() + step;
      }
    }
    return new Condition(seen.key(), dice.pick(comparisons), value);
  }
}
