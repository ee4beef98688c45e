package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.adapter.Hit;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When each record of one scope may be live: from the start of a put to the end of a removal that
 * surely came after it, or of its time to live. A call on all records need say nothing about the
 * others, and in a long history those are nearly all.
 */
final class LiveSpans {
  private record Span(Place place, long from, long to) {}

  private record Text(Place place, String text) {}

  private final List<Span> spans = new ArrayList<>();

  /** A search tree over the spans: at the middle of each range, the latest end in that range. */
  private final long[] latest;

  /** The ends of removals by their starts. */
  private final NavigableMap<Long, Long> ofAll = new TreeMap<>();

  private final Map<String, NavigableMap<Long, Long>> byId = new HashMap<>();

  /** The order of the first call that began at each reading of the clock. */
  private final NavigableMap<Long, Long> byClock = new TreeMap<>();

  private final Contract.@Nullable Expiry expiry;

  /** The end of the last read that showed each. */
  private final Map<Text, Long> lastShown = new LinkedHashMap<>();

  /** Takes the calls of the scope. */
  LiveSpans(Contract contract, List<Call> calls, RecordIndex index) {
    expiry = contract.expiry();
    Map<Place, Integer> puts = new HashMap<>();
    for (Call call : calls) {
      note(call, index);
      index
          .writes(call)
          .forEach(write -> write.places().forEach(p -> puts.merge(p, 1, Integer::sum)));
    }
    Set<Place> shown = lastShown.keySet().stream().map(Text::place).collect(Collectors.toSet());
    // Else a record that no read shows may still be the reason for an answer.
    boolean readsTellAll =
        !RecordKeys.ignoresRepeats(contract)
            && calls.stream().noneMatch(call -> call.outcome() instanceof Outcome.Rejected);
    for (Call call : calls) {
      for (RecordIndex.Write write : index.writes(call)) {
        for (Place place : write.places()) {
          // A put without an answer may land at any time. If it is the only one, reads tell more.
          boolean told =
              !call.ok()
                  && call.type() == RecordOperation.PUT
                  && readsTellAll
                  && puts.getOrDefault(place, 0) == 1;
          if (!told || shown.contains(place)) {
            long seen =
                lastShown.getOrDefault(new Text(place, write.record().text()), Long.MAX_VALUE);
            long landed = Math.min(call.end().order(), told ? seen : Long.MAX_VALUE);
            add(place, call, landed);
          }
        }
      }
      if (expiry != null && call.type() == RecordOperation.UPDATE) {
        add(
            new Place(contract.scope(call.operation().caller()), call.operation().get(Argument.ID)),
            call,
            call.end().order());
      }
    }
    if (expiry != null || contract.visibility().isWeak()) {
      // A removal that found nothing still tells against a read that lags, or that outlives a ttl.
      lastShown.forEach(
          (text, to) ->
              spans.add(new Span(text.place(), index.firstWritten(text.place(), text.text()), to)));
    }
    spans.sort(Comparator.comparingLong(Span::from));
    latest = new long[spans.size()];
    noteLatest(0, spans.size());
  }

  private void add(Place place, Call write, long landed) {
    Map.Entry<Long, Long> expired =
        expiry == null || expiry.refreshOn().contains(Contract.Access.READ)
            ? null
            : byClock.higherEntry(write.end().clock() + Lifetime.longest(expiry));
    long gone =
        Math.min(removedBy(place, landed), expired == null ? Long.MAX_VALUE : expired.getValue());
    spans.add(new Span(place, write.start().order(), gone));
  }

  private void note(Call call, RecordIndex index) {
    byClock.merge(call.start().clock(), call.start().order(), Math::min);
    if (call.ok() && call.type() == RecordOperation.DELETE_ALL) {
      ofAll.put(call.start().order(), call.end().order());
    } else if (call.ok() && call.type() == RecordOperation.DELETE) {
      byId.computeIfAbsent(call.operation().get(Argument.ID), id -> new TreeMap<>())
          .put(call.start().order(), call.end().order());
    }
    for (Hit hit : call.answer().hits()) {
      for (Place place : index.sources(call.operation().caller(), hit.record())) {
        // A record that is only shared with this scope is out of reach of its removals.
        if (index.owned(call.operation().caller()).contains(place)) {
          lastShown.merge(new Text(place, hit.record().text()), call.end().order(), Math::max);
        }
      }
    }
  }

  /** The end of a removal that began after this order. */
  private long removedBy(Place place, long order) {
    return Stream.of(ofAll, byId.getOrDefault(place.id(), ofAll))
        .map(removals -> removals.higherEntry(order))
        .mapToLong(next -> next == null ? Long.MAX_VALUE : next.getValue())
        .min()
        .orElseThrow();
  }

  private long noteLatest(int from, int to) {
    if (from == to) {
      return Long.MIN_VALUE;
    }
    int middle = (from + to) >>> 1;
    long beside = Math.max(noteLatest(from, middle), noteLatest(middle + 1, to));
    latest[middle] = Math.max(spans.get(middle).to(), beside);
    return latest[middle];
  }

  /** The places whose record may be live at some time during the call. */
  Set<Place> during(Call call) {
    Set<Place> places = new LinkedHashSet<>();
    collect(0, spans.size(), call, places);
    return places;
  }

  private void collect(int from, int to, Call call, Set<Place> places) {
    int middle = (from + to) >>> 1;
    if (from == to || latest[middle] < call.start().order()) {
      return;
    }
    collect(from, middle, call, places);
    Span span = spans.get(middle);
    if (span.from() <= call.end().order()) {
      if (span.to() >= call.start().order()) {
        places.add(span.place());
      }
      collect(middle + 1, to, call, places);
    }
  }
}
