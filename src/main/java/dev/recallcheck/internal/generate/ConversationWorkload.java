package dev.recallcheck.internal.generate;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Kind;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Operations on conversations. */
final class ConversationWorkload implements Workload {
  private final Dice dice;
  private final Contract contract;
  private final Cast cast;
  private final Payloads payloads;
  private final int index;
  private final List<Kind> kinds;
  private final boolean roles;
  private final boolean tools;
  private final boolean batches;
  private final boolean bulk;

  /** A guess at each conversation, so that a replaceIf often expects the right thing. */
  private final Map<Caller, List<Message>> guesses = new HashMap<>();

  ConversationWorkload(
      Dice dice, Contract contract, Profile profile, Cast cast, Payloads payloads, int index) {
    this.dice = dice;
    this.contract = contract;
    this.cast = cast;
    this.payloads = payloads;
    this.index = index;
    this.kinds = Workload.swarm(dice, profile, Kind.APPEND);
    this.roles = profile.has(Feature.ROLES) && dice.percent(50);
    this.tools = profile.has(Feature.TOOL_CALLS) && dice.percent(30);
    this.batches = dice.percent(50);
    this.bulk = dice.percent(25);
  }

  @Override
  public Draw write() {
    return draw(Kind.APPEND, false);
  }

  @Override
  public Draw next(boolean mayBeBulk) {
    return draw(dice.pick(kinds), mayBeBulk);
  }

  private Draw draw(Kind kind, boolean mayBeBulk) {
    List<String> pair = dice.pick(cast.pairs());
    Caller caller = new Caller(pair.get(0), pair.get(1), null);
    List<Message> guess = guesses.computeIfAbsent(caller, key -> new ArrayList<>());
    Operation operation =
        switch (kind) {
          case APPEND -> new Operation.Append(caller, messages());
          case HISTORY -> new Operation.ReadHistory(caller, null);
          case LAST ->
              new Operation.ReadHistory(
                  caller, dice.pick(List.of(0, 1, 1, 2, 3, guess.size() + 1, 100)));
          case REPLACE ->
              new Operation.Replace(caller, null, dice.percent(15) ? List.of() : messages());
          case REPLACE_IF ->
              new Operation.Replace(
                  caller, expected(guess), dice.percent(10) ? List.of() : messages());
          default -> new Operation.Whole(kind, caller);
        };
    List<Message> written = operation.messages();
    boolean canGrow = !written.isEmpty() && written.get(written.size() - 1).toolCallId() == null;
    int count = mayBeBulk && bulk && canGrow && dice.percent(40) ? count() : 1;
    follow(guess, new Step.Invoke(0, 0, operation).withCount(count).calls().get(0));
    return new Draw(operation, count);
  }

  private int count() {
    Integer window = contract.window();
    return window != null && window <= 2000 && dice.percent(75)
        ? Math.max(1, window + dice.between(-3, 1))
        : Workload.pastPageSize(dice, index, true);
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
    if (replaces || operation.kind() == Kind.CLEAR) {
      guess.clear();
    } else if (operation.kind() == Kind.POP && !guess.isEmpty()) {
      guess.remove(guess.size() - 1);
    }
    if (replaces || operation.kind() == Kind.APPEND) {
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
      messages.add(new Message(role, payloads.text(), payloads.metadata()));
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
