package dev.recallcheck.internal.scenario;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Token;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One part of a scenario. It ends before the next begins. */
public sealed interface Step {

  /** The invocations in it. */
  default List<Invoke> invokes() {
    return List.of();
  }

  /**
   * An operation by one client.
   *
   * @param id unique within the scenario; schedules refer to it
   * @param count how often the operation's last message or record is written: a bulk write if over
   *     1
   * @param split whether its start, each request and each reply are separate moves in a race
   */
  record Invoke(
      int id, int client, Operation operation, int count, boolean split, @Nullable Strike strike)
      implements Step {

    public Invoke(int id, int client, Operation operation) {
      this(id, client, operation, 1, false, null);
    }

    @Override
    public List<Invoke> invokes() {
      return List.of(this);
    }

    /** Its faults, in their order. */
    public List<Strike> strikes() {
      return Stream.iterate(strike, Objects::nonNull, Strike::then).toList();
    }

    /** The calls that it makes: one for each record, if a bulk write takes only one at a time. */
    public List<Operation> calls() {
      if (count > 1 && !operation.messages().isEmpty()) {
        return List.of(operation.withMessages(grown(operation.messages(), Invoke::copy)));
      }
      if (count == 1 || operation.records().isEmpty()) {
        return List.of(operation);
      }
      List<MemoryRecord> records = grown(operation.records(), Invoke::copy);
      return operation.type().takes(Argument.RECORDS)
          ? List.of(operation.with(Argument.RECORDS, records))
          : records.stream().map(record -> operation.with(Argument.RECORD, record)).toList();
    }

    private <T> List<T> grown(List<T> items, BiFunction<T, Integer, T> copy) {
      T last = items.get(items.size() - 1);
      Stream<T> copies = IntStream.rangeClosed(2, count).mapToObj(n -> copy.apply(last, n));
      return Stream.concat(items.stream(), copies).toList();
    }

    private static Message copy(Message message, int n) {
      return message.withContent(Token.copy(message.content(), n));
    }

    private static MemoryRecord copy(MemoryRecord record, int n) {
      return record.withId(record.id() + "x" + n).withText(Token.copy(record.text(), n));
    }

    public Invoke withClient(int newClient) {
      return new Invoke(id, newClient, operation, count, split, strike);
    }

    public Invoke withOperation(Operation newOperation) {
      return new Invoke(id, client, newOperation, count, split, strike);
    }

    public Invoke withCount(int newCount) {
      return new Invoke(id, client, operation, newCount, split, strike);
    }

    public Invoke withSplit(boolean newSplit) {
      return new Invoke(id, client, operation, count, newSplit, strike);
    }

    public Invoke withStrike(@Nullable Strike newStrike) {
      return new Invoke(id, client, operation, count, split, newStrike);
    }
  }

  /**
   * A fault aimed at one request of an invocation.
   *
   * @param request which of its requests, from 1; nothing happens if it makes fewer
   * @param orderly whether a dropped connection is closed in good order, and not reset. That of an
   *     invocation's first fault holds for all
   * @param then a fault on a later request of the same invocation, such as its retry
   */
  record Strike(Fault fault, int request, boolean orderly, @Nullable Strike then) {
    public Strike(Fault fault, int request, boolean orderly) {
      this(fault, request, orderly, null);
    }

    public Strike(Fault fault, int request) {
      this(fault, request, false);
    }

    /** The same fault on another request. Those that follow it keep their distance. */
    public Strike at(int otherRequest) {
      Strike later = then == null ? null : then.at(then.request + otherRequest - request);
      return new Strike(fault, otherRequest, orderly, later);
    }

    /** This fault without those that follow it. */
    public Strike alone() {
      return new Strike(fault, request, orderly);
    }

    /** These faults, and one more after them. */
    public Strike followedBy(Strike last) {
      return new Strike(fault, request, orderly, then == null ? last : then.followedBy(last));
    }
  }

  /**
   * A concurrent phase. Each client runs its own invocations in order.
   *
   * @param schedule the id of the invocation that makes each move. Entries that cannot run are
   *     skipped, and past the end the current client carries on
   */
  record Race(Mode mode, @Override List<Invoke> invokes, List<Integer> schedule) implements Step {}

  /** Who decides the order in a race. */
  enum Mode {
    /** The gate, by the schedule. */
    GATED,
    /** The gate, over several runs that try each schedule with few preemptions. */
    EXPLORED,
    /** Nobody: the threads run freely. */
    FREE
  }

  /** A move of the clock. */
  record Advance(Duration by) implements Step {}

  /**
   * A fault between calls.
   *
   * @param client for a layer upgrade, the one client that gets the new version; null for all
   * @param server for a restart or a kill, the one server of several that it hits; null for all
   */
  record Disrupt(Fault fault, @Nullable Integer client, @Nullable String server) implements Step {
    public Disrupt(Fault fault, @Nullable Integer client) {
      this(fault, client, null);
    }
  }
}
