package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Calls;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Operations;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Busy clients on one user's records in a correct store, of which about thirty are live. */
public final class RecordSimulation {
  private static final int LIVE = 30;
  private static final int K = 5;

  /** Says how the clients' calls overlap, how many have no answer, and how far reads lag. */
  public final Simulation timing;

  /** How many ids there are to use again; with 0, each put has a new one. */
  public int ids;

  private final Random random;
  private Map<String, MemoryRecord> live = new LinkedHashMap<>();
  private int texts;

  public RecordSimulation(Random random) {
    this.random = random;
    this.timing = new Simulation(random);
    timing.clients = 4;
  }

  /** A legal history, in the order in which its calls took effect. */
  public List<Call> run(int count) {
    Simulation.Replica<Map<String, MemoryRecord>> replica = timing.new Replica<>(live);
    List<Call> calls = new ArrayList<>();
    for (Simulation.Slot slot : timing.slots(count)) {
      Operation operation = operation();
      if (operation.type().writes()) {
        live = slot.ok() || random.nextBoolean() ? after(operation) : live;
        replica.writtenBy(slot, live);
        boolean put = operation.type() == RecordOperation.PUT;
        calls.add(slot.call(operation, put ? new Answer.Ids(operation.ids()) : Answer.DONE));
      } else {
        calls.add(slot.call(operation, answer(operation, replica.readBy(slot))));
      }
    }
    return calls;
  }

  private Operation operation() {
    int choice = random.nextInt(1000);
    String text = "m" + ++texts;
    List<String> held = List.copyOf(live.keySet());
    String some = held.isEmpty() ? "r0" : held.get(random.nextInt(held.size()));
    if (choice < 400 && random.nextInt(2 * LIVE) < held.size()) {
      return Operations.byId(RecordOperation.DELETE, Calls.ALICE, some);
    } else if (choice < 400) {
      String id = "r" + (ids == 0 ? texts : random.nextInt(ids));
      return Operations.put(Calls.ALICE, new MemoryRecord(id, text, Map.of("topic", topic())));
    } else if (choice < 500) {
      return Operations.update(Calls.ALICE, some, text, null);
    } else if (choice < 750) {
      return Operations.byId(RecordOperation.GET, Calls.ALICE, some);
    } else if (choice < 900) {
      return Operations.search(Calls.ALICE, new Query("far", K));
    } else if (choice < 950) {
      Condition topic = new Condition("topic", Condition.Comparison.EQ, topic());
      return Operations.search(Calls.ALICE, new Query("far", K, List.of(topic), null));
    }
    return Operations.whole(
        choice < 998 ? RecordOperation.LIST : RecordOperation.DELETE_ALL, Calls.ALICE);
  }

  private String topic() {
    return "t" + random.nextInt(10);
  }

  private Map<String, MemoryRecord> after(Operation write) {
    Map<String, MemoryRecord> next = new LinkedHashMap<>(live);
    switch ((RecordOperation) write.type()) {
      case PUT -> next.put(write.ids().get(0), write.records().get(0));
      case UPDATE ->
          next.computeIfPresent(
              write.ids().get(0), (id, old) -> old.withText(write.texts().get(0)));
      case DELETE -> next.remove(write.ids().get(0));
      default -> next.clear();
    }
    return next;
  }

  private static Answer answer(Operation read, Map<String, MemoryRecord> held) {
    List<Condition> filter = read.find(Argument.QUERY).map(Query::filter).orElse(List.of());
    return Calls.hits(
        held.values().stream()
            .filter(record -> read.ids().isEmpty() || read.ids().contains(record.id()))
            .filter(
                record ->
                    filter.stream().allMatch(c -> c.value().equals(record.metadata().get(c.key()))))
            .limit(read.count().orElse(Integer.MAX_VALUE))
            .toArray(MemoryRecord[]::new));
  }
}
