package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.check.PlaceView;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record as an adapter gives it. A change leaves it shared with whom it was. */
record RecordView(Values values) implements PlaceView {
  @Override
  public String key(Place place) {
    return String.valueOf(place.id());
  }

  @Override
  public @Nullable Object shown(Place place, PlaceContent content) {
    return content instanceof StoredRecord stored
        ? new MemoryRecord(key(place), stored.text(), stored.metadata())
        : null;
  }

  @Override
  public List<PlaceContent> stored(PlaceContent old, @Nullable Object value) {
    if (value == null) {
      return List.of(PlaceContent.EMPTY);
    }
    MemoryRecord record = (MemoryRecord) value;
    List<String> readers = old instanceof StoredRecord before ? before.readers() : List.of();
    return List.of(new StoredRecord(record.text(), values.stored(record.metadata()), readers));
  }
}
