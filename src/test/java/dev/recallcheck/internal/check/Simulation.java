package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.memories.conversation.ConversationModel;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.conversation.HeldMessages;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Calls;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Outcome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Busy clients on one conversation of a correct store. The fields say what they do. */
public final class Simulation {
  public int clients = 20;
  public int longestCall = 100;
  public int window = Integer.MAX_VALUE;
  public int longestBatch = 1;

  /** Drawn evenly, so a kind that is listed twice comes twice as often. */
  public List<OperationType> kinds =
      List.of(ConversationOperation.APPEND, ConversationOperation.HISTORY);

  /** The share of calls with an unknown outcome. */
  public double unknown;

  /** The share of those that have an end, as behind the gate. */
  public double settled;

  /** The share of messages whose content is one of two that repeat. */
  public double repeated;

  /** Over how many writes a read may look back. */
  public int lag;

  /** Whether a read that lags still shows what its own client has written. */
  public boolean readsOwnWrites;

  private final Random random;
  private int tokens;
  private List<Message> held = List.of();

  /** When a call runs, and the instant at which it takes effect. */
  record Slot(int client, long start, long end, double instant, boolean ok) {
    Call call(Operation operation, Answer answer) {
      Outcome outcome = ok ? new Outcome.Ok(answer) : new Outcome.Unknown("timed out");
      return new Call(0, client, 0, operation, outcome, Calls.at(start), Calls.at(end));
    }
  }

  public Simulation(Random random) {
    this.random = random;
  }

  /** A legal history, in the order in which its calls took effect. */
  public List<Call> run(String session, int count) {
    held = List.of();
    return goOn(session, count);
  }

  /** The times of so many calls, in the order in which they take effect. */
  List<Slot> slots(int count) {
    long[] free = new long[clients];
    List<Slot> slots = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int client = 0;
      for (int other = 1; other < clients; other++) {
        client = free[other] < free[client] ? other : client;
      }
      long start = free[client] + random.nextInt(3);
      long end = start + random.nextInt(longestCall + 1);
      free[client] = end;
      boolean ok = random.nextDouble() >= unknown;
      boolean open = !ok && random.nextDouble() >= settled;
      double instant = start + (end - start) * random.nextDouble() * (open ? 3 : 1);
      slots.add(new Slot(client, start, open ? Long.MAX_VALUE : end, instant, ok));
    }
    slots.sort(Comparator.comparingDouble(Slot::instant));
    return slots;
  }

  /** More calls on what the last ones left. Their times begin at 0 again. */
  List<Call> goOn(String session, int count) {
    Caller caller = new Caller("alice", session, null);
    Replica<List<Message>> replica = new Replica<>(held);
    ConversationModel model =
        new ConversationModel(Calls.chat(window == Integer.MAX_VALUE ? "" : "window: " + window));
    List<Call> calls = new ArrayList<>();
    for (Slot slot : slots(count)) {
      Operation operation = operation(caller);
      List<Message> before = held;
      held = operation.type().writes() ? held : replica.readBy(slot);
      Answer answer = apply(model, operation);
      held = (slot.ok() || random.nextBoolean()) && operation.type().writes() ? held : before;
      if (operation.type().writes()) {
        replica.writtenBy(slot, held);
      }
      calls.add(slot.call(operation, answer));
    }
    return calls;
  }

  /** The last states of a store, from which reads are served. */
  final class Replica<S> {
    private final Map<Integer, S> states = new HashMap<>();
    private final int[] ownWrite = new int[clients];
    private int writes;

    Replica(S first) {
      states.put(0, first);
    }

    void writtenBy(Slot slot, S state) {
      states.put(++writes, state);
      states.remove(writes - lag - 1);
      ownWrite[slot.client()] = writes;
    }

    S readBy(Slot slot) {
      int oldest = Math.max(writes - lag, readsOwnWrites ? ownWrite[slot.client()] : 0);
      return states.get(oldest == writes ? writes : oldest + random.nextInt(writes - oldest + 1));
    }
  }

  private Operation operation(Caller caller) {
    OperationType kind = kinds.get(random.nextInt(kinds.size()));
    return switch ((ConversationOperation) kind) {
      case APPEND -> Operations.append(caller, messages(1 + random.nextInt(longestBatch)));
      case HISTORY -> Operations.history(caller, null);
      case LAST -> Operations.history(caller, random.nextInt(4));
      case REPLACE -> Operations.replace(caller, null, messages(random.nextInt(longestBatch + 1)));
      case REPLACE_IF -> {
        List<Message> expected = random.nextBoolean() ? held : newest(held, random.nextInt(3));
        yield Operations.replace(caller, expected, messages(random.nextInt(longestBatch + 1)));
      }
      default -> Operations.whole(kind, caller);
    };
  }

  private List<Message> messages(int count) {
    List<Message> messages = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      boolean repeats = random.nextDouble() < repeated;
      messages.add(Message.of(repeats ? "same" + random.nextInt(2) : "m" + ++tokens));
    }
    return messages;
  }

  private Answer apply(ConversationModel model, Operation operation) {
    ConversationModel.Transition result =
        model.transitions(operation, new HeldMessages(held)).get(0);
    held = List.copyOf(result.next().messages());
    return result.answer();
  }

  private static List<Message> newest(List<Message> messages, int count) {
    return List.copyOf(messages.subList(Math.max(0, messages.size() - count), messages.size()));
  }

  /** Changes one call's answer or times. The history may well stay legal. */
  public void disturb(List<Call> calls) {
    int index = random.nextInt(calls.size());
    for (int i = 0; i < 5 && calls.get(index).answer() instanceof Answer.Done; i++) {
      index = random.nextInt(calls.size());
    }
    Call call = calls.get(index);
    Call other = calls.get(random.nextInt(calls.size()));
    List<Message> seen = new ArrayList<>(call.answer().messages());
    int how = random.nextInt(7);
    if (call.answer() instanceof Answer.Flag flag) {
      calls.set(index, call.ending(new Outcome.Ok(new Answer.Flag(!flag.value())), call.end()));
      return;
    }
    if (how < 3 || call.answer() instanceof Answer.Done) {
      index = random.nextInt(calls.size());
      Moment time = other.start();
      calls.set(index, calls.get(index).starting(time).ending(calls.get(index).outcome(), time));
      return;
    }
    if (how == 3 && seen.size() > 1) {
      Collections.swap(seen, random.nextInt(seen.size() - 1), seen.size() - 1);
    } else if (how == 4 && !seen.isEmpty()) {
      seen.remove(random.nextInt(seen.size()));
    } else if (how == 5) {
      seen.addAll(random.nextInt(seen.size() + 1), other.operation().messages());
    } else {
      seen = other.answer().messages();
    }
    calls.set(index, call.ending(new Outcome.Ok(new Answer.Messages(seen)), call.end()));
  }
}
