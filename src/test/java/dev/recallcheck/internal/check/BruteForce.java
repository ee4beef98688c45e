package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.PlainModel.with;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.memories.longterm.Records.OwnedId;
import dev.recallcheck.internal.memories.longterm.StoredRecord;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.AnswerForm;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Contract.Consistency;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Unusual;
import dev.recallcheck.internal.model.Use;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.History;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The verdict on a small history, by running the plain model in every order of the calls. It takes
 * outcomes, atomicity, consistency, expiry and durability straight from docs/contracts.md, and
 * shares no code for them with the checker. No call may be near a deadline, and a stale read is
 * held to the ttl more strictly than the contract asks.
 */
final class BruteForce {
  private static final int MOST_TRIED = 3000;

  private final Contract contract;
  private final PlainModel model;
  private final History history;

  /** Every record that there may be. */
  private final List<OwnedId> keys;

  /** The entries that some write may add to. No other has a state to speak of. */
  private final Set<Object> written = new LinkedHashSet<>();

  private int tried;

  private enum Kind {
    CERTAIN,
    OPTIONAL,
    /** The state must give the layer a reason to reject the call. */
    REFUSAL,
    /** An outage that may lose writes. */
    LOSS
  }

  /**
   * What happens at one instant. Parts compare by identity.
   *
   * <p>{@code piece} is the call cut down to this part, {@code key} the one record that it concerns
   * if the call goes record by record, and {@code rank} its place among the parts that keep an
   * order.
   */
  private static final class Part {
    final Kind kind;
    final Call call;
    final Call piece;
    final Object key;
    final int rank;

    Part(Kind kind, Call call, Call piece, Object key, int rank) {
      this.kind = kind;
      this.call = call;
      this.piece = piece;
      this.key = key;
      this.rank = rank;
    }

    boolean mustPrecede(Part other) {
      return call.before(other.call) || (call == other.call && rank < other.rank);
    }
  }

  /**
   * The memory after a part.
   *
   * @param used for each entry of the state, the clock when its time to live began
   * @param gathered by step, what each read that goes record by record has found so far
   */
  private record Point(
      Point previous,
      Part by,
      Map<Object, Object> state,
      Map<Object, Long> used,
      Map<Integer, Map<Object, Object>> gathered) {}

  private BruteForce(Contract contract, History history, List<OwnedId> keys) {
    this.contract = contract;
    this.model = new PlainModel(contract);
    this.history = history;
    this.keys = keys;
    for (Call call : history.calls()) {
      Caller caller = call.operation().caller();
      if (!model.hasRecords()) {
        written.add(caller);
      } else if (call.type().has(Trait.ADDS) || call.type() == NewOperations.KEEP_ONLY) {
        boolean anyId = contract.storeChoosesIds() && call.type().has(Trait.ADDS) && !call.ok();
        ownKeys(call).filter(key -> anyId || ids(call).contains(key.id())).forEach(written::add);
      }
    }
  }

  /** Undecided if there are too many orders to try. */
  static Legality legality(Contract contract, History history, List<OwnedId> keys) {
    Legality legality = Legality.ILLEGAL;
    for (Contract choice : contract.memory().part(MemoryChecks.class).choices(contract, history)) {
      BruteForce search = new BruteForce(choice, history, keys);
      if (search.someWay(0, List.of())) {
        return Legality.LEGAL;
      }
      legality = search.tried > MOST_TRIED ? Legality.UNDECIDED : legality;
    }
    return legality;
  }

  /** Whether the calls from this one on can be cut into parts that have a legal order. */
  private boolean someWay(int index, List<Part> parts) {
    if (index == history.calls().size()) {
      return someSubset(plus(parts, losses()), 0);
    }
    return ways(history.calls().get(index)).stream()
        .anyMatch(way -> someWay(index + 1, plus(parts, way)));
  }

  /** Each optional part from this index on happened, or it did not. */
  private boolean someSubset(List<Part> parts, int from) {
    if (from == parts.size() || tried > MOST_TRIED) {
      return someOrder(parts, new Point(null, null, Map.of(), Map.of(), Map.of()));
    }
    List<Part> without = new ArrayList<>(parts);
    boolean optional = without.remove(from).kind == Kind.OPTIONAL;
    return (optional && someSubset(without, from)) || someSubset(parts, from + 1);
  }

  private List<Part> losses() {
    List<Part> losses = new ArrayList<>();
    for (History.Outage outage : history.outages()) {
      if (contract.durability() == Contract.Durability.NONE
          || (contract.durability() == Contract.Durability.RESTART
              && outage.fault() == Fault.KILL)) {
        Call when = new Call(0, 0, 0, null, null, outage.at(), outage.at());
        for (Object key : written) {
          // Only a stale read can see the order in which the entries fall back.
          int rank = contract.visibility().reads().isEmpty() ? losses.size() : 0;
          losses.add(new Part(Kind.LOSS, when, when, key, rank));
        }
      }
    }
    return losses;
  }

  private List<List<Part>> ways(Call call) {
    if (call.ok()) {
      boolean wrong = model.hasRecords() && model.records.objection(call) != null;
      return wrong ? List.of() : List.of(parts(call, call, Kind.CERTAIN));
    }
    if (call.outcome() instanceof Outcome.Unknown) {
      // A read that nobody saw can only refresh, and else would just multiply the orders.
      return call.type().writes() || contract.expiry() != null
          ? optionalParts(call)
          : List.of(List.of());
    }
    Operation operation = call.operation();
    boolean inPart =
        inParts(call)
            && (operation.texts().size() > 1 || operation.type() == ConversationOperation.REPLACE);
    List<List<Part>> written = inPart ? optionalParts(call) : List.of(List.of());
    if (!Unusual.in(operation).isEmpty()) {
      return written;
    }
    List<List<Part>> ways = new ArrayList<>();
    for (String id : operation.ids()) {
      OwnedId refused = new OwnedId(operation.caller(), id);
      for (List<Part> way : written) {
        List<Part> others = way.stream().filter(part -> !refused.equals(part.key)).toList();
        ways.add(plus(others, List.of(new Part(Kind.REFUSAL, call, call, refused, 0))));
      }
    }
    return ways;
  }

  /** A store that chooses ids and did not answer may have chosen any. */
  private List<List<Part>> optionalParts(Call call) {
    if (!contract.storeChoosesIds() || call.operation().records().isEmpty()) {
      return List.of(parts(call, call, Kind.OPTIONAL));
    }
    List<List<String>> answers = List.of(List.of());
    for (int i = 0; i < call.operation().records().size(); i++) {
      answers =
          answers.stream()
              .flatMap(ids -> ownKeys(call).map(key -> plus(ids, List.of(key.id()))))
              .toList();
    }
    return answers.stream()
        .map(ids -> call.ending(new Outcome.Ok(new Answer.Ids(ids)), call.end()))
        .map(answered -> parts(call, answered, Kind.OPTIONAL))
        .toList();
  }

  private List<Part> parts(Call call, Call answered, Kind kind) {
    Operation operation = call.operation();
    List<Part> parts = new ArrayList<>();
    if (!model.hasRecords()) {
      for (Operation piece : model.conversations.parts(operation)) {
        parts.add(new Part(kind, call, call.doing(piece), null, parts.size()));
      }
    } else if (!inParts(call)) {
      parts.add(new Part(kind, call, answered, null, 0));
    } else if (call.type() == RecordOperation.PUT_ALL) {
      for (MemoryRecord record : operation.records()) {
        String id = ids(answered).get(parts.size());
        Call put = call.doing(Operations.put(operation.caller(), record.withId(id)));
        OwnedId key = new OwnedId(operation.caller(), id);
        int rank = (int) parts.stream().filter(part -> part.key.equals(key)).count();
        parts.add(
            new Part(kind, call, put.ending(new Outcome.Ok(Answer.DONE), call.end()), key, rank));
      }
    } else {
      scanned(call).forEach(key -> parts.add(new Part(kind, call, call, key, 0)));
      if (parts.isEmpty()) {
        parts.add(new Part(kind, call, call, null, 0));
      }
    }
    return parts;
  }

  private boolean inParts(Call call) {
    return call.type().has(Trait.MANY_ITEMS) && !contract.atomic().contains(call.type());
  }

  private boolean someOrder(List<Part> left, Point now) {
    if (++tried > MOST_TRIED) {
      return false;
    }
    for (Part part : left) {
      if (left.stream().anyMatch(other -> other.mustPrecede(part))) {
        continue;
      }
      List<Part> rest = left.stream().filter(other -> other != part).toList();
      boolean isLast = rest.stream().noneMatch(other -> other.call == part.call);
      if (after(part, expired(now, part), isLast).stream()
          .anyMatch(next -> someOrder(rest, next))) {
        return true;
      }
    }
    return left.isEmpty();
  }

  private Point expired(Point point, Part at) {
    if (contract.expiry() == null) {
      return point;
    }
    Map<Object, Object> state = new HashMap<>(point.state);
    long oldest = at.call.start().clock() - contract.expiry().ttl().toMillis();
    state.keySet().removeIf(key -> point.used.get(key) < oldest);
    return new Point(point.previous, point.by, state, point.used, point.gathered);
  }

  private List<Point> after(Part part, Point now, boolean isLast) {

    if (part.kind == Kind.LOSS) {
      return afterLoss(part, now);
    }
    if (part.kind == Kind.REFUSAL) {
      return model.records.mayReject(part.call.type(), now.state.containsKey(part.key))
          ? List.of(now)
          : List.of();
    }
    List<Point> points = new ArrayList<>();
    if (part.call.type().writes()) {
      for (Map<Object, Object> next : model.next(now.state, part.piece)) {
        Map<Object, Object> state =
            part.key == null ? next : with(now.state, part.key, next.get(part.key));
        points.add(new Point(now, part, state, now.used, now.gathered));
      }
    } else {
      for (Map<Object, Object> shown : showable(part, now)) {
        Map<Object, Object> sofar = now.gathered.getOrDefault(part.call.step(), Map.of());
        Map<Object, Object> found =
            part.key == null ? shown : with(sofar, part.key, shown.get(part.key));
        if (!isLast || !model.next(found, part.call).isEmpty()) {
          points.add(
              new Point(
                  now, part, now.state, now.used, with(now.gathered, part.call.step(), found)));
        }
      }
    }
    return points.stream().flatMap(point -> refreshed(point).stream()).toList();
  }

  /** The entry may fall back to any earlier state of its own. */
  private List<Point> afterLoss(Part loss, Point now) {
    Map<List<?>, Point> points = new LinkedHashMap<>();
    for (Point old = now; old != null; old = old.previous) {
      Map<Object, Object> state = with(now.state, loss.key, old.state.get(loss.key));
      Map<Object, Long> used = with(now.used, loss.key, old.used.getOrDefault(loss.key, 0L));
      points.put(List.of(state, used), new Point(now, loss, state, used, now.gathered));
    }
    return List.copyOf(points.values());
  }

  /** The state of now, and the earlier ones that the read's level of consistency allows. */
  private List<Map<Object, Object>> showable(Part read, Point now) {
    Consistency level = contract.visibility().of(read.call.type());
    Duration deadline = contract.visibility().deadline();
    List<Map<Object, Object>> states = new ArrayList<>(List.of(now.state));
    long changed = Long.MAX_VALUE;
    for (Point point = now;
        level != Consistency.LINEARIZABLE && point.by != null;
        point = point.previous) {
      // A call without an end may have landed as late as the next one that has one.
      changed =
          point.by.call.end().order() == Long.MAX_VALUE ? changed : point.by.call.end().wall();
      if ((deadline != null && changed < read.call.start().wall() - deadline.toMillis())
          || (level == Consistency.READ_YOUR_WRITES && isOwnWrite(point.by, read))) {
        break;
      }
      states.add(expired(point.previous, read).state);
    }
    return states.stream().distinct().toList();
  }

  private boolean isOwnWrite(Part write, Part read) {
    Call call = write.call;
    return write.kind == Kind.CERTAIN
        && call.type().writes()
        && call.client() == read.call.client()
        && call.before(read.call)
        && !call.answer().equals(new Answer.Flag(false))
        && !call.answer().equals(new Answer.Messages(List.of()))
        && !Collections.disjoint(concerned(write), concerned(read));
  }

  private List<Point> refreshed(Point point) {
    Part part = point.by;
    long clock = part.call.start().clock();
    Map<Object, Long> created = new HashMap<>(point.used);
    point.state.keySet().stream()
        .filter(key -> !point.previous.state.containsKey(key))
        .forEach(key -> created.put(key, clock));
    List<Map<Object, Long>> choices = List.of(created);
    for (Object key : contract.expiry() == null ? List.of() : concerned(part)) {
      Use use =
          key instanceof OwnedId record && isLeftOut(part.call, record, point)
              ? Use.NONE
              : model.use(part.piece);
      List<Map<Object, Long>> fresh = choices.stream().map(used -> with(used, key, clock)).toList();
      if (use.mustRefresh(contract.expiry().refreshOn())) {
        choices = fresh;
      } else if (use.mayRefresh(contract.expiry().refreshOn())) {
        choices = plus(choices, fresh);
      }
    }
    return choices.stream()
        .distinct()
        .map(used -> new Point(point.previous, part, point.state, used, point.gathered))
        .toList();
  }

  private static boolean isLeftOut(Call call, OwnedId key, Point point) {
    return call.ok()
        && call.type().answer() == AnswerForm.RECORDS
        && call.answer().hits().stream()
            .noneMatch(
                hit ->
                    hit.record().id().equals(key.id())
                        && point.state.get(key) instanceof StoredRecord stored
                        && stored.text().equals(hit.record().text()));
  }

  private List<?> concerned(Part part) {
    Caller caller = part.call.operation().caller();
    if (!model.hasRecords()) {
      return List.of(caller);
    }
    if (part.key != null) {
      return List.of(part.key);
    }
    List<String> ids = ids(part.piece);
    return ids.isEmpty()
        ? scanned(part.call)
        : ids.stream().map(id -> new OwnedId(caller, id)).toList();
  }

  /**
   * The records that a call without ids may concern: its caller's, and for a read those lent to
   * them.
   */
  private List<OwnedId> scanned(Call call) {
    String user = call.operation().caller().user();
    Stream<OwnedId> lent =
        keys.stream()
            .filter(key -> !call.type().writes())
            .filter(
                key ->
                    history.calls().stream()
                        .anyMatch(
                            share ->
                                share.operation().readers().contains(user)
                                    && share.operation().caller().equals(key.owner())
                                    && (ids(share).contains(key.id())
                                        || (!share.ok() && contract.storeChoosesIds()))));
    return Stream.concat(ownKeys(call), lent).filter(written::contains).toList();
  }

  private Stream<OwnedId> ownKeys(Call call) {
    return keys.stream().filter(key -> key.owner().equals(call.operation().caller()));
  }

  private static List<String> ids(Call call) {
    return call.answer() instanceof Answer.Ids answer ? answer.ids() : call.operation().ids();
  }

  private static <T> List<T> plus(List<T> some, List<T> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }
}
