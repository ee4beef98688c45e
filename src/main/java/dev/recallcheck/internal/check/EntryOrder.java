package dev.recallcheck.internal.check;

import dev.recallcheck.internal.check.Entry.Role;
import dev.recallcheck.internal.model.Place;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the entries of a partition, and tells which may come next. The numbers below {@link #due}
 * are those that every order must deal with. The rest are <i>open</i>: they may happen at any time
 * after their start or never, and nothing waits for them. Each range is in the order of its starts.
 */
final class EntryOrder {
  final int due;

  private final List<Entry> entries = new ArrayList<>();
  private final IdentityHashMap<Entry, Integer> numbers = new IdentityHashMap<>();
  private final Map<Place, BitSet> users = new HashMap<>();

  /** The entry that is asked about is due, whatever its times. */
  EntryOrder(List<Entry> partition, @Nullable Entry asked) {
    Set<Entry> awaited = Collections.newSetFromMap(new IdentityHashMap<>());
    partition.forEach(entry -> awaited.addAll(entry.after()));
    awaited.add(asked);
    List<Entry> byStart = new ArrayList<>(partition);
    byStart.sort(Comparator.comparingLong(Entry::start));
    List<Entry> open = new ArrayList<>();
    for (Entry entry : byStart) {
      boolean endless = entry.role() == Role.OPTIONAL && entry.end() == Long.MAX_VALUE;
      (endless && entry.after().isEmpty() && !awaited.contains(entry) ? open : entries).add(entry);
    }
    due = entries.size();
    entries.addAll(open);
    for (Entry entry : entries) {
      for (Place place : entry.places()) {
        users.computeIfAbsent(place, key -> new BitSet()).set(numbers.size());
      }
      numbers.put(entry, numbers.size());
    }
  }

  Entry get(int number) {
    return entries.get(number);
  }

  int size() {
    return entries.size();
  }

  int number(Entry entry) {
    return Objects.requireNonNull(numbers.get(entry));
  }

  /**
   * The due entries that may come next, the one that ends first last. Of several places it gives
   * only the smallest group: whichever of a group comes first in a legal order shares no place with
   * those before it, and so may as well come first of all.
   *
   * @param used the open entries that have happened, counted from {@link #due}
   */
  List<Integer> worthTrying(DoneEntries done, BitSet used) {
    List<Integer> ready = ready(done);
    if (users.size() == 1 || ready.size() < 2) {
      return ready;
    }
    long latestStart = ready.stream().mapToLong(i -> get(i).start()).max().orElseThrow();
    IntPredicate over = i -> i < due ? done.has(i) : used.get(i - due);
    List<Integer> fewest = ready;
    Set<Integer> tried = new HashSet<>();
    for (int first : ready) {
      if (fewest.size() > 1 && !tried.contains(first)) {
        Set<Integer> group = new HashSet<>(List.of(first));
        if (gather(group, over, done.nextToCome(0), latestStart)) {
          List<Integer> few = ready.stream().filter(group::contains).toList();
          fewest = few.size() < fewest.size() ? few : fewest;
        }
        tried.addAll(group);
      }
    }
    return fewest;
  }

  /** The open entries that may come next. */
  List<Integer> readyOpen(DoneEntries done, BitSet used) {
    long firstEnd = Long.MAX_VALUE;
    for (int i = done.nextToCome(0);
        i < due && get(i).start() <= firstEnd;
        i = done.nextToCome(i + 1)) {
      firstEnd = Math.min(firstEnd, get(i).end());
    }
    List<Integer> ready = new ArrayList<>();
    for (int i = due; i < size() && get(i).start() <= firstEnd; i++) {
      if (!used.get(i - due)) {
        ready.add(i);
      }
    }
    return ready;
  }

  private List<Integer> ready(DoneEntries done) {
    List<Integer> ready = new ArrayList<>();
    long firstEnd = Long.MAX_VALUE;
    for (int i = done.nextToCome(0);
        i < due && get(i).start() <= firstEnd;
        i = done.nextToCome(i + 1)) {
      Entry entry = get(i);
      firstEnd = Math.min(firstEnd, entry.end());
      if (entry.after().isEmpty() || entry.after().stream().allMatch(e -> done.has(number(e)))) {
        ready.add(i);
      }
    }
    ready.sort((a, b) -> Long.compare(get(b).end(), get(a).end()));
    return ready;
  }

  /**
   * Adds to a group the entries that it waits for, those that could use one of its places before
   * it, and so on.
   *
   * @return false if one of them has not begun, and so may wait for an entry outside the group
   */
  private boolean gather(Set<Integer> group, IntPredicate over, int firstToCome, long latestStart) {
    Deque<Integer> unread = new ArrayDeque<>(group);
    IntPredicate joinsInTime =
        i -> {
          if (over.test(i) || !group.add(i)) {
            return true;
          }
          unread.push(i);
          return get(i).start() <= latestStart;
        };
    while (!unread.isEmpty()) {
      Entry entry = get(unread.pop());
      if (!entry.after().stream().allMatch(earlier -> joinsInTime.test(number(earlier)))) {
        return false;
      }
      for (Place place : entry.places()) {
        if (!allRivals(entry, place, firstToCome, due, joinsInTime)
            || !allRivals(entry, place, due, size(), joinsInTime)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Tests the entries in a range that use the place, and begin before this entry ends. */
  private boolean allRivals(Entry entry, Place place, int from, int to, IntPredicate test) {
    BitSet rivals = Objects.requireNonNull(users.get(place));
    for (int i = rivals.nextSetBit(from);
        i >= 0 && i < to && get(i).start() <= entry.end();
        i = rivals.nextSetBit(i + 1)) {
      if (!test.test(i)) {
        return false;
      }
    }
    return true;
  }
}
