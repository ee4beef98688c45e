package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.MemoryRecord;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Evicts memories that have not been written for a week, which its contract never mentions. */
final class SilentCleanup extends ClockedLayer {
  private static final Duration RETENTION = Duration.ofDays(7);

  SilentCleanup(Context context) {
    super(context);
  }

  @Override
  protected void store(Caller caller, List<MemoryRecord> records, Set<String> readers)
      throws IOException {
    super.store(caller, records.stream().map(record -> noted(record, now())).toList(), readers);
  }

  @Override
  public void update(
      Caller caller,
      String id,
      @Nullable String text,
      @Nullable Map<String, @Nullable Object> metadata)
      throws IOException {
    // An evicted record is only hidden, and an update must not bring it back.
    if (get(caller, id).isPresent()) {
      super.update(caller, id, text, metadata == null ? null : noted(metadata, now()));
    }
  }

  @Override
  boolean readable(MemoryRecord stored) {
    return notedWithin(RETENTION, stored);
  }
}
