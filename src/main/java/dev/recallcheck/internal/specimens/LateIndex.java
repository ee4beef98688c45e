package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.MemoryRecord;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Acknowledges a new record at once, and shows it to search only after a lag. That is a mistake
 * under a linearizable contract, and correct under one that gives search a longer deadline.
 */
public class LateIndex extends ClockedLayer {
  private final Duration lag;

  /** A layer that lags by 2 seconds. */
  public LateIndex(Context context) {
    this(context, Duration.ofSeconds(2));
  }

  /** A layer that lags by the given time on the context's clock. */
  public LateIndex(Context context, Duration lag) {
    super(context);
    this.lag = lag;
  }

  @Override
  protected void store(Caller caller, List<MemoryRecord> records, Set<String> readers)
      throws IOException {
    requireFree(records.stream().flatMap(record -> record.metadata().keySet().stream()));
    // Only new records wait. Hiding an overwritten one would show a state that never was.
    long now = now();
    Set<String> known = stored(caller).stream().map(MemoryRecord::id).collect(Collectors.toSet());
    super.store(
        caller,
        records.stream().map(r -> known.contains(r.id()) ? r : noted(r, now)).toList(),
        readers);
  }

  @Override
  boolean searchable(MemoryRecord stored) {
    return !notedWithin(lag, stored);
  }

  @Override
  public void update(
      Caller caller,
      String id,
      @Nullable String text,
      @Nullable Map<String, @Nullable Object> metadata)
      throws IOException {
    requireFree(metadata == null ? Stream.empty() : metadata.keySet().stream());
    super.update(caller, id, text, metadata);
  }
}
