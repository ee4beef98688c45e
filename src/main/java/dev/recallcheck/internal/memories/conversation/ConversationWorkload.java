package dev.recallcheck.internal.memories.conversation;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.APPEND;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.CLEAR;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.POP;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.generate.IdPairs.Pair;
import dev.recallcheck.internal.generate.Theme;
import dev.recallcheck.internal.generate.Workload;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Operations on conversations. */
final class ConversationWorkload extends Workload {
  /** Two sessions seldom share any state, so most races are on one. */
  static final Source SOURCE = new Source(ConversationWorkload::new, 90, 85);

  private static final List<String> ROLES = List.of("user", "assistant", "assistant", "system");

  private final boolean roles;
  private final boolean tools;
  private final boolean batches;

  /** A guess at each conversation, so that a replaceIf often expects the right thing. */
  private final Map<Caller, List<Message>> guesses = new HashMap<>();

  private ConversationWorkload(Draws draws) {
    super(draws);
    boolean rich = draws.theme() == Theme.REWRITES || draws.theme() == Theme.EDGES;
    this.roles = profile.has(Feature.ROLES) && chance.percent(rich ? 80 : 50);
    this.tools = profile.has(Feature.TOOL_CALLS) && chance.percent(rich ? 75 : 20);
    this.batches = chance.percent(50);
  }

  @Override
  protected Operation single(OperationType type, Pair pair) {
    Caller caller = new Caller(pair.user(), pair.id(), null);
    Operation operation = ((ConversationOperation) type).draw(this, caller);
    follow(operation);
    return operation;
  }

  /** Mostly up to the window's edge, so that the first messages are about to cross it. */
  @Override
  protected Step.Invoke bulk(int id, Pair pair) {
    Caller caller = new Caller(pair.user(), pair.id(), null);
    List<Message> messages = new ArrayList<>(messages());
    messages.add(message("user"));
    int count =
        limit <= 2000 && chance.percent(85)
            ? Math.max(1, limit - messages.size() + chance.between(0, 3))
            : pastPageSize(true);
    boolean replaces = profile.offers(REPLACE) && chance.percent(20);
    Operation write = (replaces ? REPLACE : APPEND).by(caller).withMessages(List.copyOf(messages));
    Step.Invoke invoke = new Step.Invoke(id, 0, write).withCount(count);
    follow(invoke.calls().get(0));
    return invoke;
  }

  /** An agent stores a tool call, runs the tool, and only then stores the result. */
  @Override
  protected List<Operation> inTurns(Operation write) {
    List<Message> messages = write.messages();
    if (write.type() != APPEND || messages.get(0).toolCalls().isEmpty() || !chance.percent(50)) {
      return List.of(write);
    }
    Operation results = write.withMessages(messages.subList(1, messages.size()));
    return List.of(write.withMessages(messages.subList(0, 1)), results);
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

  private void follow(Operation operation) {
    List<Message> guess = guess(operation.caller());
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
    guess.subList(0, Math.max(0, guess.size() - limit)).clear();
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
      messages.add(message(roles ? chance.pick(ROLES) : "user"));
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
