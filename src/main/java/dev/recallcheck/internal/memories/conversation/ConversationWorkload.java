package dev.recallcheck.internal.memories.conversation;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.APPEND;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.CLEAR;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.POP;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.generate.Chance;
import dev.recallcheck.internal.generate.Payloads;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.generate.Theme;
import dev.recallcheck.internal.generate.Workload;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Operations on conversations. */
public final class ConversationWorkload implements Workload {
  final Chance chance;
  private final Contract contract;
  private final Payloads payloads;
  private final Draws draws;
  private final boolean roles;
  private final boolean tools;
  private final boolean batches;
  private final boolean offersReplace;

  /** A guess at each conversation, so that a replaceIf often expects the right thing. */
  private final Map<Caller, List<Message>> guesses = new HashMap<>();

  static final class Source implements Workload.Source {
    @Override
    public Workload start(Draws draws) {
      return new ConversationWorkload(draws);
    }

    @Override
    public int oneIdChance() {
      return 90;
    }

    /** Two conversations seldom share any state. */
    @Override
    public int sameIdChance() {
      return 85;
    }
  }

  private ConversationWorkload(Draws draws) {
    Terms terms = draws.terms();
    this.draws = draws;
    this.chance = draws.chance();
    this.contract = terms.contract();
    this.payloads = draws.payloads();
    boolean rich = draws.theme() == Theme.REWRITES || draws.theme() == Theme.EDGES;
    this.roles = terms.profile().has(Feature.ROLES) && chance.percent(rich ? 80 : 50);
    this.tools = terms.profile().has(Feature.TOOL_CALLS) && chance.percent(rich ? 75 : 20);
    this.batches = chance.percent(50);
    this.offersReplace = terms.profile().offers(REPLACE);
  }

  @Override
  public Operation single(OperationType type, List<String> pair) {
    Caller caller = new Caller(pair.get(0), pair.get(1), null);
    Operation operation = ((ConversationOperation) type).draw(this, caller);
    follow(guess(caller), operation);
    return operation;
  }

  /** Mostly up to the window's edge, so that the first messages are about to cross it. */
  @Override
  public Repeated bulk(List<String> pair) {
    Caller caller = new Caller(pair.get(0), pair.get(1), null);
    List<Message> messages = new ArrayList<>(messages());
    messages.add(message("user"));
    Integer window = contract.find(Conversations.WINDOW).orElse(null);
    int count =
        window != null && window <= 2000 && chance.percent(85)
            ? Math.max(1, window - messages.size() + chance.between(0, 3))
            : draws.pastPageSize(true);
    Operation operation =
        (offersReplace && chance.percent(20) ? REPLACE : APPEND)
            .by(caller)
            .withMessages(List.copyOf(messages));
    follow(guess(caller), new Step.Invoke(0, 0, operation).withCount(count).calls().get(0));
    return new Repeated(operation, count);
  }

  /** An agent stores a tool call, runs the tool, and only then stores the result. */
  @Override
  public List<Operation> inTurns(Operation write) {
    List<Message> messages = write.messages();
    return write.type() == APPEND && !messages.get(0).toolCalls().isEmpty() && chance.percent(50)
        ? List.of(
            write.withMessages(messages.subList(0, 1)),
            write.withMessages(messages.subList(1, messages.size())))
        : List.of(write);
  }

  List<Message> guess(Caller caller) {
    return guesses.computeIfAbsent(caller, key -> new ArrayList<>());
  }

  private Message message(String role) {
    return new Message(role, payloads.text(), payloads.metadata());
  }

  /** Mostly what the conversation is thought to hold, and sometimes a near miss. */
  List<Message> nearGuess(Caller caller) {
    List<Message> guess = guess(caller);
    if (guess.size() > 25 || chance.percent(10)) {
      return List.of();
    }
    if (guess.isEmpty() || chance.percent(75)) {
      return List.copyOf(guess);
    }
    List<Message> near = new ArrayList<>(guess);
    int at = chance.between(0, near.size() - 1);
    if (chance.percent(50)) {
      near.set(at, near.get(at).withContent(payloads.token()));
    } else {
      near.remove(near.size() - 1);
    }
    return List.copyOf(near);
  }

  private void follow(List<Message> guess, Operation operation) {
    boolean replaces =
        operation.type().takes(Argument.REPLACEMENT)
            && operation.find(ConversationArguments.EXPECTED).orElse(guess).equals(guess);
    if (replaces || operation.type() == CLEAR) {
      guess.clear();
    } else if (operation.type() == POP && !guess.isEmpty()) {
      guess.remove(guess.size() - 1);
    }
    if (replaces || operation.type() == APPEND) {
      guess.addAll(operation.messages());
    }
    Integer window = contract.find(Conversations.WINDOW).orElse(null);
    if (window != null && guess.size() > window) {
      guess.subList(0, guess.size() - window).clear();
    }
  }

  List<Message> messages() {
    List<Message> messages = new ArrayList<>();
    if (tools && chance.percent(50)) {
      addToolUse(messages);
      if (chance.percent(30)) {
        return List.copyOf(messages);
      }
    }
    for (int i = batches && chance.percent(50) ? chance.between(2, 3) : 1; i > 0; i--) {
      String role =
          roles ? chance.pick(List.of("user", "assistant", "assistant", "system")) : "user";
      messages.add(message(role));
    }
    return List.copyOf(messages);
  }

  /** A call and its results always stand together, as a model's API demands. */
  private void addToolUse(List<Message> messages) {
    List<ToolCall> calls = new ArrayList<>();
    for (int i = chance.percent(25) ? 2 : 1; i > 0; i--) {
      String arguments = chance.pick(List.of("{}", "{\"city\":\"Oslo\"}"));
      calls.add(new ToolCall("call" + payloads.token().substring(1), "weather", arguments));
    }
    messages.add(new Message("assistant", payloads.text(), payloads.metadata(), calls, null));
    for (ToolCall call : calls) {
      messages.add(new Message("tool", payloads.text(), payloads.metadata(), List.of(), call.id()));
    }
  }
}
