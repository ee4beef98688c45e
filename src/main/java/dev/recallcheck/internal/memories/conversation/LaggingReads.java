package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.internal.check.Staleness;
import dev.recallcheck.internal.memories.conversation.arrays.IndexSort;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Contract.Consistency;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The calls on one conversation, with each read beginning at the earliest point whose state it may
 * show. Under read-your-writes a read must also come after its client's last writes.
 */
final class LaggingReads {
  final List<Call> calls = new ArrayList<>();

  /** By read, in {@link #calls}. */
  final IdentityHashMap<Call, List<Call>> ownWrites = new IdentityHashMap<>();

  /** The read that is waived may show any earlier state. */
  LaggingReads(Contract contract, List<Call> made, Staleness staleness, @Nullable Call waived) {
    FirstWrites firstWrites = new FirstWrites(made);
    Map<List<Integer>, List<Call>> byClient = new HashMap<>();
    for (int index : IndexSort.byStart(made)) {
      Call call = made.get(index);
      List<Call> writes =
          byClient.computeIfAbsent(
              List.of(call.instance(), call.client()), key -> new ArrayList<>());
      if (Staleness.leavesSomethingToRead(call)) {
        writes.add(call);
      }
      if (call.type().writes()) {
        calls.add(call);
        continue;
      }
      boolean free = call.equals(waived);
      List<Call> own =
          !free && contract.visibility().of(call.type()) == Consistency.READ_YOUR_WRITES
              ? Staleness.lastBefore(call, writes, write -> write)
              : List.of();
      long possible = firstWrites.ofAll(call.answer().messages());
      for (Call write : own) {
        possible = Math.max(possible, write.start().order());
      }
      long allowed = free ? Long.MIN_VALUE : staleness.of(call).order();
      Call read =
          call.starting(
              call.start().at(Math.max(allowed, Math.min(possible, call.start().order()))));
      calls.add(read);
      if (!own.isEmpty()) {
        ownWrites.put(read, own);
      }
    }
  }
}
