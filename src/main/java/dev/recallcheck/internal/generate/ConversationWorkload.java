package dev.recallcheck.internal.generate;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Operations on conversations. */
final class ConversationWorkload implements Workload {
  private final Dice dice;
  private final Contract contract;
  private final Payloads payloads;
  private final int index;
  private final boolean roles;
  private final boolean tools;
  private final boolean batches;
  private final boolean offersReplace;

  /** A guess at each conversation, so that a replaceIf often expects the right thing. */
  private final Map<Caller, List<Message>> guesses = new HashMap<>();

  ConversationWorkload(Dice dice, Terms terms, Payloads payloads, Theme theme, int index) {
    this.dice = dice;
    this.contract = terms.contract();
    this.payloads = payloads;
    this.index = index;
    boolean rich = theme == Theme.REWRITES || theme == Theme.EDGES;
    this.roles = terms.profile().has(Feature.ROLES) && dice.percent(rich ? 80 : 50);
    this.tools = terms.profile().has(Feature.TOOL_CALLS) && dice.percent(rich ? 75 : 20);
    this.batches = dice.percent(50);
    this.offersReplace = terms.profile().offers(OperationType.REPLACE);
  }

  @Override
  public Operation single(OperationType kind, List<String> pair) {
    Caller caller = new Caller(pair.get(0), pair.get(1), null);
    List<Message> guess = guess(caller);
    Operation operation =
        switch (kind) {
          case APPEND -> new Operation.Append(caller, messages());
          case HISTORY -> new Operation.ReadHistory(caller, null);
          case LAST ->
              new Operation.ReadHistory(
                  caller, dice.pick(List.of(0, 1, 2, 3, guess.size(), guess.size() + 1, 100)));
          case REPLACE ->
              new Operation.Replace(caller, null, dice.percent(15) ? List.of() : messages());
          case REPLACE_IF ->
              new Operation.Replace(
                  caller, expected(guess), dice.percent(10) ? List.of() : messages());
          default -> new Operation.Whole(kind, caller);
        };
    follow(guess, operation);
    return operation;
  }

  /** Mostly up to the window's edge, so that the first messages are about to cross it. */
  @Override
  public Draw bulk(List<String> pair) {
    Caller caller = new Caller(pair.get(0), pair.get(1), null);
    List<Message> messages = new ArrayList<>(messages());
    messages.add(message("user"));
    Integer window = contract.window();
    int count =
        window != null && window <= 2000 && dice.percent(85)
            ? Math.max(1, window - messages.size() + dice.between(0, 3))
            : Workload.pastPageSize(dice, index, true);
    Operation operation =
        offersReplace && dice.percent(20)
            ? new Operation.Replace(caller, null, List.copyOf(messages))
            : new Operation.Append(caller, List.copyOf(messages));
    follow(guess(caller), new Step.Invoke(0, 0, operation).withCount(count).calls().get(0));
    return new Draw(operation, count);
  }

  private List<Message> guess(Caller caller) {
    return guesses.computeIfAbsent(caller, key -> new ArrayList<>());
  }

  private Message message(String role) {
    return new Message(role, payloads.text(), payloads.metadata());
  }

  private List<Message> expected(List<Message> guess) {
    if (guess.size() > 25 || dice.percent(10)) {
      return List.of();
    }
    if (guess.isEmpty() || dice.percent(75)) {
      return List.copyOf(guess);
    }
    List<Message> near = new ArrayList<>(guess);
    int at = dice.between(0, near.size() - 1);
    if (dice.percent(50)) {
      near.set(at, near.get(at).withContent(payloads.token()));
    } else {
      near.remove(near.size() - 1);
    }
    return List.copyOf(near);
  }

  private void follow(List<Message> guess, Operation operation) {
    boolean replaces =
        operation instanceof Operation.Replace replace
            && (replace.expected() == null || replace.expected().equals(guess));
    if (replaces || operation.type() == OperationType.CLEAR) {
      guess.clear();
    } else if (operation.type() == OperationType.POP && !guess.isEmpty()) {
      guess.remove(guess.size() - 1);
    }
    if (replaces || operation.type() == OperationType.APPEND) {
      guess.addAll(operation.messages());
    }
    Integer window = contract.window();
    if (window != null && guess.size() > window) {
      guess.subList(0, guess.size() - window).clear();
    }
  }

  private List<Message> messages() {
    List<Message> messages = new ArrayList<>();
    if (tools && dice.percent(50)) {
      addToolUse(messages);
      if (dice.percent(30)) {
        return List.copyOf(messages);
      }
    }
    for (int i = batches && dice.percent(50) ? dice.between(2, 3) : 1; i > 0; i--) {
      String role = roles ? dice.pick(List.of("user", "assistant", "assistant", "system")) : "user";
      messages.add(message(role));
    }
    return List.copyOf(messages);
  }

  /** A call and its results always stand together, as a model's API demands. */
  private void addToolUse(List<Message> messages) {
    List<ToolCall> calls = new ArrayList<>();
    for (int i = dice.percent(25) ? 2 : 1; i > 0; i--) {
      String arguments = dice.pick(List.of("{}", "{\"city\":\"Oslo\"}"));
      calls.add(new ToolCall("call" + payloads.token().substring(1), "weather", arguments));
    }
    messages.add(new Message("assistant", payloads.text(), payloads.metadata(), calls, null));
    for (ToolCall call : calls) {
      messages.add(new Message("tool", payloads.text(), payloads.metadata(), List.of(), call.id()));
    }
  }
}
