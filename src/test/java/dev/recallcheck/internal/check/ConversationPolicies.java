package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.APPEND;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.CLEAR;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.CLEAR_ALL;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.HISTORY;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.LAST;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.LIST_SESSIONS;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.POP;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE_IF;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.memories.conversation.ConversationKeys;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.conversation.SystemRule;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Calls;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Operations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * A store of conversations that evicts one message at a time, under a budget that keeps changing.
 */
final class ConversationPolicies extends PolicyHistory {
  private static final String SUMMARY = "So far: ";

  private final Map<Caller, List<Message>> stored = new HashMap<>();
  private final boolean sessions;
  private final SystemRule system;

  ConversationPolicies(Random random, boolean sessions, Contract contract) {
    super(random, contract);
    this.sessions = sessions;
    this.system = contract.find(ConversationKeys.SYSTEM).orElse(SystemRule.PLAIN);
  }

  @Override
  Operation operation(boolean last) {
    Caller caller = new Caller("alice", sessions ? pick(List.of("s1", "s2")) : "s1", null);
    List<ConversationOperation> types =
        new ArrayList<>(List.of(APPEND, APPEND, APPEND, APPEND, HISTORY));
    types.addAll(
        sessions
            ? List.of(LIST_SESSIONS, LIST_SESSIONS, CLEAR_ALL, POP)
            : List.of(pick(List.of(CLEAR, LAST, REPLACE, REPLACE_IF)), POP));
    ConversationOperation type =
        last ? (sessions ? pick(List.of(HISTORY, LIST_SESSIONS)) : HISTORY) : pick(types);
    return switch (type) {
      case APPEND, REPLACE -> type.by(caller).withMessages(messages(caller));
      case LAST -> Operations.history(caller, 1 + random.nextInt(3));
      case REPLACE_IF -> Operations.replace(caller, List.copyOf(held(caller)), messages(caller));
      default -> type.by(caller);
    };
  }

  private List<Message> messages(Caller caller) {
    List<Message> messages = new ArrayList<>();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      switch (random.nextInt(12)) {
        case 0, 1 -> messages.add(new Message("system", token()));
        case 2, 3 -> messages.add(new Message("assistant", token()));
        case 4 ->
            messages.addAll(
                List.of(
                    Calls.TOOL_CALL.withContent(token()), Calls.TOOL_RESULT.withContent(token())));
        case 5 ->
            messages.add(
                held(caller).stream()
                    .filter(ConversationPolicies::isSystem)
                    .findFirst()
                    .orElse(Message.of(token())));
        default -> messages.add(Message.of(token()));
      }
    }
    return messages;
  }

  @Override
  Answer answer(Operation operation) {
    ConversationOperation type = (ConversationOperation) operation.type();
    if (type == LIST_SESSIONS) {
      return new Answer.Sessions(
          stored.keySet().stream()
              .filter(each -> !held(each).isEmpty())
              .map(Caller::session)
              .sorted()
              .toList());
    }
    List<Message> held = type == CLEAR_ALL ? new ArrayList<>() : held(operation.caller());
    switch (type) {
      case HISTORY, LAST -> {
        return new Answer.Messages(
            List.copyOf(
                held.subList(
                    Math.max(0, held.size() - operation.count().orElse(held.size())),
                    held.size())));
      }
      case POP -> {
        return new Answer.Messages(
            held.isEmpty() ? List.of() : List.of(held.remove(held.size() - 1)));
      }
      case CLEAR_ALL -> stored.clear();
      case CLEAR, REPLACE, REPLACE_IF -> held.clear();
      default -> {}
    }
    if (!operation.messages().isEmpty()) {
      add(held, operation.messages());
      evict(held);
    }
    return type == REPLACE_IF ? new Answer.Flag(true) : Answer.DONE;
  }

  private void add(List<Message> held, List<Message> added) {
    if (system == SystemRule.SEVERAL
        && added.stream().anyMatch(each -> isSystem(each) && !held.contains(each))) {
      held.removeIf(ConversationPolicies::isSystem);
    }
    for (Message message : added) {
      boolean only = system == SystemRule.SINGLE && isSystem(message);
      if (!only || !held.contains(message)) {
        held.removeIf(old -> only && isSystem(old));
        held.add(message);
      }
    }
  }

  private void evict(List<Message> held) {
    List<Message> gone =
        new ArrayList<>(held.stream().filter(ConversationPolicies::isSummary).toList());
    held.removeAll(gone);
    int summaries = gone.size();
    int room =
        contract
            .limit()
            .orElse(
                contract
                    .find(ConversationKeys.KEEPS)
                    .map(keeps -> keeps + random.nextInt(2))
                    .orElse(99));
    boolean turns = contract.find(ConversationKeys.EVICTS).isPresent();
    for (int at = 0; at < held.size(); ) {
      Message next = held.get(at);
      boolean dependent = next.role().equals("tool") || (turns && !next.role().equals("user"));
      if (isSystem(next)
          && system != SystemRule.PLAIN
          && (system != SystemRule.PINNED || at == 0)) {
        at++;
      } else if ((held.size() > room && !(contract.forgets() && at == held.size() - 1))
          || (gone.size() > summaries && dependent)) {
        gone.add(held.remove(at));
      } else {
        break;
      }
    }
    if (contract.rewords() && !gone.isEmpty()) {
      held.add(
          0,
          Message.of(
              SUMMARY + gone.stream().map(Message::content).collect(Collectors.joining(" "))));
    }
  }

  @Override
  Answer changed(Call call) {
    if (call.answer() instanceof Answer.Sessions listed) {
      return new Answer.Sessions(changed(listed.ids(), List.of("s1", "s2", "s3")));
    }
    if (call.answer() instanceof Answer.Flag flag) {
      return new Answer.Flag(!flag.value());
    }
    List<Message> others = new ArrayList<>(pick(calls).operation().messages());
    others.add(Message.of(SUMMARY + anyToken()));
    return new Answer.Messages(
        changed(call.answer().messages(), others).stream()
            .limit(call.type() == POP ? 1 : 99)
            .toList());
  }

  private List<Message> held(Caller caller) {
    return stored.computeIfAbsent(caller, key -> new ArrayList<>());
  }

  private static boolean isSystem(Message message) {
    return message.role().equals("system");
  }

  private static boolean isSummary(Message message) {
    return message.content().startsWith(SUMMARY);
  }
}
