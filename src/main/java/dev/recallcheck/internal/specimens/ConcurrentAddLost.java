package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.MemoryRecord;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Numbers each new record by counting the user's records, so two racing writers take one number. A
 * record's note holds its owner and the id that its writer gave it.
 */
final class ConcurrentAddLost extends AnnotatingLayer {
  ConcurrentAddLost(Context context) {
    super(context);
  }

  @Override
  MemoryRecord annotate(Caller caller, MemoryRecord record) {
    return noted(record, List.of(caller.user(), record.id()));
  }

  @Override
  List<MemoryRecord> toStore(Caller caller, List<MemoryRecord> records) throws IOException {
    Map<String, String> numbers = numbers(caller);
    Set<String> taken = new HashSet<>(numbers.values());
    return super.toStore(caller, records).stream()
        .map(record -> record.withId(numbers.computeIfAbsent(record.id(), id -> takeNext(taken))))
        .toList();
  }

  @Override
  public Optional<MemoryRecord> get(Caller caller, String id) throws IOException {
    return own(caller).map(this::reveal).filter(record -> record.id().equals(id)).findFirst();
  }

  @Override
  Optional<String> idToUpdate(Caller caller, String id) throws IOException {
    return Optional.ofNullable(numbers(caller).get(id));
  }

  @Override
  public void delete(Caller caller, String id) throws IOException {
    String number = numbers(caller).get(id);
    if (number != null) {
      super.delete(caller, number);
    }
  }

  @Override
  MemoryRecord reveal(MemoryRecord stored) {
    return super.reveal(stored).withId(noteItem(stored, 1));
  }

  /** After a delete the count may be a number that is still in use, so those are skipped. */
  private static String takeNext(Set<String> taken) {
    int next = taken.size();
    while (!taken.add(Integer.toString(next))) {
      next++;
    }
    return Integer.toString(next);
  }

  private Map<String, String> numbers(Caller caller) throws IOException {
    Map<String, String> numbers = new HashMap<>();
    own(caller).forEach(stored -> numbers.put(noteItem(stored, 1), stored.id()));
    return numbers;
  }

  private Stream<MemoryRecord> own(Caller caller) throws IOException {
    return stored(caller).stream().filter(stored -> noteItem(stored, 0).equals(caller.user()));
  }

  private static String noteItem(MemoryRecord stored, int index) {
    return String.valueOf(((List<?>) Objects.requireNonNull(note(stored))).get(index));
  }
}
