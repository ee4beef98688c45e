package dev.recallcheck.internal.check;

import dev.recallcheck.internal.check.Entry.Role;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.TimedState;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Searches for an order of one partition's entries that respects their times and that the model
 * accepts. It goes on from the point that has got furthest, and never twice from the same entries
 * done and the same state. A step costs no more in a long history than in a short one.
 */
final class Linearizer {
  private static final int STEPS_PER_POINT = 100;
  private static final int BYTES_PER_POINT = 350;

  /** A point costs as much again for each so many places in it. */
  private static final int PLACES_PER_POINT = 16;

  /**
   * An open entry is seldom the way out of a dead end, and all of them are ready at every point. So
   * the search first goes back over this many entries.
   */
  private static final int SETBACK_PER_OPEN_ENTRY = 16;

  private final PlaceStates states;
  private final EntryOrder order;
  private final @Nullable Entry asked;
  private final PriorityQueue<Lead> leads = new PriorityQueue<>();

  /** For each point, the sets of open entries with which the search has been there. */
  private final Map<Point, List<BitSet>> visited = new HashMap<>();

  private long leadsMade;

  /** The steps taken since the budget was last charged, beside those for the leads. */
  private long work;

  /** A point in the search; {@code found} is what the entry in question saw, once it is done. */
  private record Point(DoneEntries done, List<TimedState> state, List<TimedState> found) {}

  /**
   * A way to go on from a point. The highest rank comes first, and of those the newest.
   *
   * @param used the open entries that it took to get there
   * @param byOpen whether to go on with an open entry, or else with a due one
   */
  private record Lead(Point point, BitSet used, boolean byOpen, int rank, long serial)
      implements Comparable<Lead> {
    @Override
    public int compareTo(Lead other) {
      return rank != other.rank
          ? Integer.compare(other.rank, rank)
          : Long.compare(other.serial, serial);
    }
  }

  @SuppressWarnings("ReferenceEquality") // Entries may be equal in all their parts.
  private Linearizer(List<Entry> partition, Lifetime lifetime, @Nullable Entry asked) {
    this.states = new PlaceStates(partition, lifetime);
    this.asked = asked;
    List<Entry> entries = new ArrayList<>(partition);
    entries.removeIf(entry -> entry != asked && mayShowTheBeginning(entry));
    this.order = new EntryOrder(entries, asked);
  }

  /** All reads that may lag without limit and found nothing would be ready at once. */
  private boolean mayShowTheBeginning(Entry entry) {
    return entry.start() == Long.MIN_VALUE
        && entry.role() == Role.OBSERVES
        && entry.after().isEmpty()
        && !states.after(entry, states.empty()).isEmpty();
  }

  static Legality legality(List<Entry> partition, Lifetime lifetime, Budget budget) {
    return new Linearizer(partition, lifetime, null).search(budget, point -> true);
  }

  /**
   * What each place of one entry may hold when its turn comes, in the orders that are otherwise
   * legal.
   */
  static Map<Place, Set<PlaceContent>> possibleAt(
      Entry asked, Moment when, List<Entry> partition, Lifetime lifetime) {
    Map<Place, Set<PlaceContent>> possible = new LinkedHashMap<>();
    asked.places().forEach(place -> possible.put(place, new LinkedHashSet<>()));
    Linearizer linearizer = new Linearizer(partition, lifetime, asked);
    linearizer.search(
        // Listing states must visit every order, and only serves an explanation.
        Budget.slight(),
        point -> {
          possible.forEach(
              (place, held) -> {
                TimedState found = point.found().get(linearizer.states.slot(place));
                held.addAll(lifetime.visible(found, asked.since(), when));
              });
          return false;
        });
    return possible;
  }

  private Legality search(Budget budget, Predicate<Point> enough) {
    follow(new Point(DoneEntries.NONE, states.empty(), List.of()), new BitSet());
    budget.begin(order.size() * (1L + states.places() / PLACES_PER_POINT));
    while (!leads.isEmpty()) {
      Lead lead = leads.remove();
      Point point = lead.point();
      if (point.done().count() == order.due) {
        if (enough.test(point)) {
          return Legality.LEGAL;
        }
        continue;
      }
      long known = leadsMade;
      if (lead.byOpen()) {
        takeOpen(point, lead.used());
      } else {
        takeDue(point, lead.used());
      }
      int size = point.done().exceptions() + point.state().get(0).content().size();
      long room = Budget.BYTES / (BYTES_PER_POINT + (long) Long.BYTES * (size + states.places()));
      if (visited.size() > room) {
        // What was visited is only worth time.
        visited.clear();
      }
      long steps = (leadsMade - known) * (STEPS_PER_POINT + size) + work;
      work = 0;
      if ((!budget.spend(steps) && !leads.isEmpty()) || leads.size() > room) {
        return Legality.UNDECIDED;
      }
    }
    return states.droppedOutcomes() ? Legality.UNDECIDED : Legality.ILLEGAL;
  }

  private void takeDue(Point point, BitSet used) {
    List<Point> next = new ArrayList<>();
    for (int number : order.worthTrying(point.done(), used)) {
      Entry entry = order.get(number);
      DoneEntries done = point.done().with(number);
      if (asked != null && number == order.number(asked)) {
        next.add(new Point(done, point.state(), point.state()));
        continue;
      }
      List<List<TimedState>> after = states.after(entry, point.state());
      if (entry.role() == Role.OBSERVES && !after.isEmpty()) {
        // It leaves no trace, so no order is lost by taking it at once.
        follow(new Point(done, point.state(), point.found()), used);
        return;
      }
      if (entry.role() == Role.OPTIONAL) {
        next.add(new Point(done, point.state(), point.found()));
      }
      after.forEach(state -> next.add(new Point(done, state, point.found())));
    }
    if (order.size() > order.due) {
      addLead(point, used, true);
    }
    next.forEach(each -> follow(each, used));
  }

  private void takeOpen(Point point, BitSet used) {
    for (int number : order.readyOpen(point.done(), used)) {
      work += STEPS_PER_POINT;
      BitSet more = (BitSet) used.clone();
      more.set(number - order.due);
      for (List<TimedState> state : states.after(order.get(number), point.state())) {
        follow(new Point(point.done(), state, point.found()), more);
      }
    }
  }

  /** A point has nothing new if the search was there with no open entry used that is unused now. */
  private void follow(Point point, BitSet used) {
    List<BitSet> before = visited.computeIfAbsent(point, key -> new ArrayList<>(1));
    // A point that was visited before has had its places copied and compared too.
    work += before.size() + (long) STEPS_PER_POINT * (states.places() / PLACES_PER_POINT);
    for (BitSet other : before) {
      if (isWithin(other, used)) {
        return;
      }
    }
    before.add(used);
    addLead(point, used, false);
  }

  private static boolean isWithin(BitSet some, BitSet all) {
    if (some.isEmpty()) {
      return true;
    }
    BitSet beyond = (BitSet) some.clone();
    beyond.andNot(all);
    return beyond.isEmpty();
  }

  private void addLead(Point point, BitSet used, boolean byOpen) {
    int rank =
        point.done().count() - SETBACK_PER_OPEN_ENTRY * (used.cardinality() + (byOpen ? 1 : 0));
    leads.add(new Lead(point, used, byOpen, rank, leadsMade++));
  }
}
