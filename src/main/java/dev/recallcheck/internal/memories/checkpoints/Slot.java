package dev.recallcheck.internal.memories.checkpoints;

import dev.recallcheck.adapter.PendingWrite;
import dev.recallcheck.internal.model.PlaceContent;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that there is under one id. Writes may be there before their checkpoint.
 *
 * @param begun the calls that are half done here: a put with the channels that it has read of its
 *     parent, and a deletion that has taken the writes first
 */
record Slot(
    @Nullable Saved saved,
    SortedMap<Position, PendingWrite> writes,
    Map<Long, Map<String, String>> begun)
    implements PlaceContent {
  static final Slot NONE = new Slot(null, Collections.emptySortedMap(), Map.of());

  /** A checkpoint, with the order at which its put started and ended. */
  record Saved(
      @Nullable String parent,
      Map<String, String> channels,
      Map<String, @Nullable Object> metadata,
      long start,
      long end) {
    Saved after(@Nullable String other) {
      return new Saved(other, channels, metadata, start, end);
    }
  }

  /** Where a write stands among the others. */
  record Position(String path, String task, int index) implements Comparable<Position> {
    private static final Comparator<Position> ORDER =
        Comparator.comparing(Position::path)
            .thenComparing(Position::task)
            .thenComparingInt(Position::index);

    @Override
    public int compareTo(Position other) {
      return ORDER.compare(this, other);
    }
  }

  static Slot of(PlaceContent content) {
    return content instanceof Slot slot ? slot : NONE;
  }

  PlaceContent content() {
    return equals(NONE) ? PlaceContent.EMPTY : this;
  }

  Map<String, String> channels() {
    return saved == null ? Map.of() : saved.channels;
  }

  List<PendingWrite> pending() {
    return List.copyOf(writes.values());
  }

  Slot with(@Nullable Saved other) {
    return new Slot(other, writes, begun);
  }

  Slot with(Position position, PendingWrite write) {
    SortedMap<Position, PendingWrite> more = new TreeMap<>(writes);
    more.put(position, write);
    return new Slot(saved, more, begun);
  }

  Slot withoutWrites() {
    return new Slot(saved, NONE.writes, begun);
  }

  /** Null ends that call. */
  Slot having(long call, @Nullable Map<String, String> read) {
    Map<Long, Map<String, String>> changed = new HashMap<>(begun);
    changed.compute(call, (same, old) -> read);
    return new Slot(saved, writes, changed);
  }

  Stream<String> texts() {
    return Stream.concat(channels().values().stream(), pending().stream().map(PendingWrite::text));
  }

  String show() {
    String checkpoint =
        saved == null
            ? "nothing"
            : CheckpointForm.show(saved.parent, saved.channels, saved.metadata).strip();
    return checkpoint + CheckpointForm.show(pending());
  }
}
