package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.MemoryRecord;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Acknowledges a new record at once, and shows it to search only after a lag on the context's
 * clock. That is a mistake under a linearizable contract, and correct under one that gives search a
 * longer deadline.
 */
public class LateIndex extends ClockedLayer {
  private final Duration lag;

  public LateIndex(Context context, Duration lag) {
    super(context);
    this.lag = lag;
  }

  /** Only new records wait. Hiding an overwritten one would show a state that never was. */
  @Override
  List<MemoryRecord> toStore(Caller caller, List<MemoryRecord> records) throws IOException {
    List<MemoryRecord> checked = super.toStore(caller, records);
    long now = now();
    Set<String> known = stored(caller).stream().map(MemoryRecord::id).collect(Collectors.toSet());
    return checked.stream().map(r -> known.contains(r.id()) ? r : noted(r, now)).toList();
  }

  @Override
  boolean searchable(MemoryRecord stored) {
    return !notedWithin(lag, stored);
  }
}
