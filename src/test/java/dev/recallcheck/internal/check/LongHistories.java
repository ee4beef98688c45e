package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.files.Histories;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Outcome;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** Seeded histories of appends and reads, for the tests and the benchmarks. */
public final class LongHistories {
  private LongHistories() {}

  /** Twenty busy clients on one conversation, whose reads return all of it. */
  public static List<Call> oneConversation(int count) {
    return new Simulation(new Random(1)).run("s1", count);
  }

  /**
   * Conversations of 200 calls and at most 100 messages, each with twenty busy clients.
   *
   * @param atOnce how many conversations go on at a time, each with clients of its own
   */
  public static List<Call> manyConversations(int count, int atOnce) {
    Simulation store = new Simulation(new Random(1));
    long[] free = new long[atOnce];
    List<Call> calls = new ArrayList<>();
    for (int n = 0; calls.size() < count; ) {
      List<Call> one = store.run("s" + n, 200);
      if (one.stream().filter(call -> call.type() == ConversationOperation.APPEND).count() <= 100) {
        int lane = n++ % atOnce;
        long from = free[lane];
        for (Call call : one) {
          Moment start = new Moment(from + call.start().order(), 0, 0, 0);
          Moment end = new Moment(from + call.end().order(), 0, 0, 0);
          int client = lane * store.clients + call.client();
          calls.add(new Call(0, client, 0, call.operation(), call.outcome(), start, end));
          free[lane] = Math.max(free[lane], end.order());
        }
      }
    }
    return calls;
  }

  /**
   * The same calls, but a read from this index on misses the last append that had ended before it
   * began. It returns an earlier state, so only the times show that it is wrong.
   */
  public static List<Call> withStaleRead(List<Call> calls, int from) {
    for (int i = from; ; i++) {
      Call read = calls.get(i);
      List<Message> seen = read.answer().messages();
      for (int j = i - 1; j >= 0 && !seen.isEmpty(); j--) {
        Call write = calls.get(j);
        int at =
            write.type() == ConversationOperation.APPEND
                ? seen.indexOf(write.operation().messages().get(0))
                : -1;
        if (at > 0 && write.before(read)) {
          List<Call> changed = new ArrayList<>(calls);
          Answer stale = new Answer.Messages(seen.subList(0, at));
          changed.set(i, read.ending(new Outcome.Ok(stale), read.end()));
          return changed;
        }
      }
    }
  }

  /** How a store that is busy with one user's calls behaves. Its times are milliseconds. */
  public enum Store {
    LINEARIZABLE("consistency: linearizable"),
    READ_YOUR_WRITES("consistency: read-your-writes"),
    EVENTUAL("consistency: eventual\ndeadline: 2s");

    public final String contract;

    Store(String contract) {
      this.contract = contract + "\n";
    }

    /** Four clients, of whose calls one in a hundred times out. */
    Simulation set(Simulation store) {
      store.clients = 4;
      store.unknown = 0.01;
      store.lag = this == LINEARIZABLE ? 0 : 20;
      store.readsOwnWrites = this == READ_YOUR_WRITES;
      return store;
    }

    /** Appends and reads, under {@code window: 20}. */
    public List<Call> conversation(int count) {
      Simulation store = set(new Simulation(new Random(1)));
      store.window = 20;
      return store.run("s1", count);
    }

    /** With 0 ids, each put has a new one. */
    public List<Call> records(int count, int ids) {
      RecordSimulation store = new RecordSimulation(new Random(1));
      set(store.timing);
      store.ids = ids;
      return store.run(count);
    }
  }

  /** So many overlapping calls with only two contents that no search can order them. */
  public static List<Call> tooHard() {
    Simulation store = new Simulation(new Random(1));
    store.clients = 100;
    store.repeated = 1;
    return withStaleEnd(store.run("s1", 1000));
  }

  private static List<Call> withStaleEnd(List<Call> calls) {
    Call read =
        calls.stream()
            .filter(call -> call.type() == ConversationOperation.HISTORY)
            .findFirst()
            .orElseThrow();
    Moment last = new Moment(1_000_000, 0, 0, 0);
    calls.add(read.starting(last).ending(read.outcome(), last));
    return calls;
  }

  /** Writes the calls as a recorder would, in the order of their starts. */
  public static Path write(List<Call> calls, Path file) throws IOException {
    List<Call> byStart = new ArrayList<>(calls);
    byStart.sort(Comparator.comparingLong(call -> call.start().order()));
    try (Writer out = Files.newBufferedWriter(file)) {
      for (Call call : byStart) {
        out.append(Json.line(Histories.brief(call))).append('\n');
      }
    }
    return file;
  }
}
