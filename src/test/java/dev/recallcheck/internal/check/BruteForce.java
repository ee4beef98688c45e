package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.CallParts.plus;
import static dev.recallcheck.internal.check.PlainModel.with;

import dev.recallcheck.internal.check.CallParts.Kind;
import dev.recallcheck.internal.check.CallParts.Part;
import dev.recallcheck.internal.memories.longterm.StoredRecord;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Contract.Consistency;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.Use;
import dev.recallcheck.internal.model.UsualForm;
import dev.recallcheck.internal.scenario.History;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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

  private final CallParts cuts;
  private int tried;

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

  private BruteForce(Contract contract, History history, List<Place> keys) {
    this.contract = contract;
    this.model = new PlainModel(contract);
    this.history = history;
    this.cuts = new CallParts(contract, history, keys);
  }

  /** Undecided if there are too many orders to try. */
  static Legality legality(Contract contract, History history, List<Place> keys) {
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
      return someSubset(plus(parts, cuts.losses()), 0);
    }
    return cuts.ways(history.calls().get(index)).stream()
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
        && !Collections.disjoint(cuts.concerned(write), cuts.concerned(read));
  }

  private List<Point> refreshed(Point point) {
    Part part = point.by;
    long clock = part.call.start().clock();
    Map<Object, Long> created = new HashMap<>(point.used);
    point.state.keySet().stream()
        .filter(key -> !point.previous.state.containsKey(key))
        .forEach(key -> created.put(key, clock));
    List<Map<Object, Long>> choices = List.of(created);
    for (Object key : contract.expiry() == null ? List.of() : cuts.concerned(part)) {
      Use use =
          key instanceof Place record && isLeftOut(part.call, record, point)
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

  private static boolean isLeftOut(Call call, Place key, Point point) {
    return call.ok()
        && call.type().answer() == UsualForm.RECORDS
        && call.answer().hits().stream()
            .noneMatch(
                hit ->
                    hit.record().id().equals(key.id())
                        && point.state.get(key) instanceof StoredRecord stored
                        && stored.text().equals(hit.record().text()));
  }
}
