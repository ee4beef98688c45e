package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.check.BruteForce.Act;
import dev.recallcheck.internal.check.BruteForce.Part;
import dev.recallcheck.internal.check.BruteForce.State;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A random history of a few calls, answered by a store that is correct or that misbehaves. */
final class SmallHistory {
  private static final List<String> CONVERSATION =
      List.of(
          "append append append append history history last clear pop replace replaceIf"
              .split(" "));
  private static final List<String> LONG_TERM =
      List.of("put put put putAll get list search retext retag delete deleteAll".split(" "));
  private static final Set<String> ANSWERING =
      Set.of("history", "last", "pop", "replaceIf", "get", "list", "search");

  /** No sum of these is near the hour that data lives. */
  private static final long CLOCK_MOVE = 40 * 60_000;

  private final Random random;
  private final BruteForce rules;
  private final boolean conversation;
  private final List<Act> acts = new ArrayList<>();
  private int tokens;

  SmallHistory(Random random, BruteForce rules) {
    this.random = random;
    this.rules = rules;
    this.conversation = rules.ids().isEmpty();
    int phases = rules.refreshOn() == null ? 1 : 3;
    for (int parts = 3 + random.nextInt(5); parts > 0; ) {
      int phase = random.nextInt(phases);
      Act act = act(pick(conversation ? CONVERSATION : LONG_TERM), phase, random.nextInt(9));
      act.who = random.nextInt(6) == 0 ? "bob" : "alice";
      act.unknown = random.nextInt(8) == 0;
      parts -= rules.parts(act).size();
    }
    act(conversation ? "history" : pick(List.of("list", "search")), phases - 1, 50).who = "alice";
    int flaw = random.nextInt(10);
    answer(flaw < 3);
    if (flaw > 5) {
      corrupt(
          pick(acts.stream().filter(act -> ANSWERING.contains(act.op) && !act.unknown).toList()));
    }
  }

  List<Act> acts() {
    return acts;
  }

  private Act act(String op, int phase, int start) {
    Act act = new Act();
    act.op = op;
    act.clock = phase * CLOCK_MOVE;
    act.start = phase * 100L + start;
    act.end = act.start + random.nextInt(5);
    act.limit = op.equals("last") ? random.nextInt(3) : 1 + random.nextInt(3);
    act.id =
        Set.of("put", "get", "retext", "retag", "delete").contains(op) ? pick(rules.ids()) : null;
    act.items =
        switch (op) {
          case "append" -> messages(1 + random.nextInt(2));
          case "replace", "replaceIf" -> messages(random.nextInt(3));
          case "put", "retext", "retag" -> List.of(record(act.id));
          case "putAll" -> rules.ids().stream().limit(2).map(this::record).toList();
          default -> List.of();
        };
    acts.add(act);
    return act;
  }

  private List<String> messages(int count) {
    return Stream.generate(() -> random.nextInt(4) == 0 ? "same" : "m" + ++tokens)
        .limit(count)
        .toList();
  }

  private String record(String id) {
    return id + " m" + ++tokens + " t" + tokens;
  }

  /** A sloppy store runs some calls outside their times, or never. */
  private void answer(boolean sloppy) {
    Map<Double, Part> instants = new TreeMap<>();
    for (Act act : acts) {
      for (Part part : rules.parts(act)) {
        double instant = act.start + (act.end - act.start + 1) * random.nextDouble();
        boolean strays = sloppy && random.nextBoolean();
        if (!(act.unknown && random.nextBoolean())) {
          instants.put(strays ? random.nextDouble() * (act.end + 60) : instant, part);
        }
      }
      if (act.unknown && rules.refreshOn() == null && random.nextInt(3) == 0) {
        act.end = Long.MAX_VALUE;
      }
    }
    State state = new State();
    for (Part part : instants.values()) {
      Act act = part.act();
      act.expected = random.nextInt(3) > 0 ? state.at(act.who) : List.of("same");
      act.answer = rules.run(part, state, random.nextBoolean());
    }
  }

  private void corrupt(Act act) {
    List<String> answer = new ArrayList<>(act.answer);
    List<String> written = acts.stream().flatMap(other -> other.items.stream()).toList();
    int how = random.nextInt(3);
    if (act.op.equals("replaceIf")) {
      answer.set(0, String.valueOf(answer.get(0).equals("false")));
    } else if (how == 0 && answer.size() > 1 && !act.op.equals("list")) {
      Collections.reverse(answer);
    } else if (how == 1 && !answer.isEmpty()) {
      answer.remove(random.nextInt(answer.size()));
    } else if (!written.isEmpty()) {
      if (act.op.equals("pop") || act.op.equals("get")) {
        answer.clear();
      }
      answer.add(random.nextInt(answer.size() + 1), pick(written));
    }
    if (act.op.equals("list")) {
      Collections.sort(answer);
    }
    act.answer = answer;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  History history() {
    List<Call> calls = new ArrayList<>();
    for (Act act : acts) {
      Outcome outcome =
          act.unknown ? new Outcome.Unknown("cut off") : new Outcome.Ok(answerOf(act));
      Moment start = new Moment(act.start, act.clock, 0, 0);
      Moment end = new Moment(act.end, act.clock, 0, 0);
      calls.add(new Call(calls.size(), calls.size(), 0, operationOf(act), outcome, start, end));
    }
    return History.of(calls);
  }

  private Operation operationOf(Act act) {
    Caller who = new Caller(act.who, conversation ? "s1" : null, null);
    return switch (act.op) {
      case "append" -> Operations.append(who, messagesOf(act.items));
      case "history" -> Operations.history(who, null);
      case "last" -> Operations.history(who, act.limit);
      case "replace" -> Operations.replace(who, null, messagesOf(act.items));
      case "replaceIf" -> Operations.replace(who, messagesOf(act.expected), messagesOf(act.items));
      case "put" -> Operations.put(who, recordOf(act.items.get(0)));
      case "putAll" ->
          Operations.putAll(who, act.items.stream().map(SmallHistory::recordOf).toList());
      case "search" -> Operations.search(who, new Query(BruteForce.QUERY, act.limit));
      case "retext" -> Operations.update(who, act.id, recordOf(act.items.get(0)).text(), null);
      case "retag" -> Operations.update(who, act.id, null, recordOf(act.items.get(0)).metadata());
      case "get", "delete" ->
          Operations.byId(Memories.operation(act.op).orElseThrow(), who, act.id);
      default -> Operations.whole(Memories.operation(act.op).orElseThrow(), who);
    };
  }

  private Answer answerOf(Act act) {
    if (!ANSWERING.contains(act.op)) {
      return Answer.DONE;
    }
    if (act.op.equals("replaceIf")) {
      return new Answer.Flag(Boolean.parseBoolean(act.answer.get(0)));
    }
    return conversation
        ? new Answer.Messages(messagesOf(act.answer))
        : new Answer.Hits(act.answer.stream().map(item -> new Hit(recordOf(item))).toList());
  }

  private static List<Message> messagesOf(List<String> contents) {
    return contents.stream().map(Message::of).toList();
  }

  private static MemoryRecord recordOf(String item) {
    String[] fields = item.split(" ");
    return new MemoryRecord(fields[0], fields[1], Map.of("tag", fields[2]));
  }
}
