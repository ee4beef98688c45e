package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.check.CallEffects;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The model without the states that the reads of a history rule out or cannot tell apart. Unpruned,
 * n appends that overlap have n! states until a read comes.
 */
final class PrunedEffects extends ConversationEffects {
  private static final Message UNSEEN = new Message("unseen", "", new HashMap<>());

  private final Contract contract;
  private final Set<Message> seen = new HashSet<>();
  private final FirstWrites firstWrites;

  /** A message that is written once keeps the predecessor that it had when it was appended. */
  private final Map<MessageIn, Message> predecessors = new HashMap<>();

  /** Whether a pop may have taken a message out from under a summary. */
  private final boolean popped;

  private record MessageIn(Caller conversation, Message message) {}

  PrunedEffects(Contract contract, List<Call> calls) {
    super(contract, calls);
    this.contract = contract;
    this.firstWrites = new FirstWrites(contract.rewords() ? List.of() : calls);
    this.popped =
        contract.rewords()
            && calls.stream().anyMatch(call -> call.type() == ConversationOperation.POP);
    Map<MessageIn, Integer> writes = new HashMap<>();
    for (Call call : calls) {
      for (Message message : values.messages(call.operation().messages())) {
        writes.merge(new MessageIn(call.operation().caller(), message), 1, Integer::sum);
      }
    }
    for (Call call : calls) {
      Caller caller = call.operation().caller();
      call.operation()
          .find(ConversationArguments.EXPECTED)
          .ifPresent(expected -> seen.addAll(values.messages(expected)));
      List<Message> read = new ArrayList<>(values.messages(call.answer().messages()));
      seen.addAll(read);
      read.removeIf(
          each ->
              !isInLine(each)
                  || (contract.rewords() && !writes.containsKey(new MessageIn(caller, each))));
      for (int i = 1; i < read.size() && !popped; i++) {
        predecessors.put(new MessageIn(caller, read.get(i)), read.get(i - 1));
      }
    }
    predecessors.keySet().removeIf(key -> writes.getOrDefault(key, 0) != 1);
  }

  @Override
  public CallEffects of(Call call) {
    CallEffects said = super.of(call);
    long written = firstWrites.ofAll(call.answer().messages());
    return written == Long.MIN_VALUE
        ? said
        : CallEffects.of(said.effects().stream().map(effect -> effect.onlyFrom(written)).toList());
  }

  /** A system message may be pinned or moved, and a text without a token may pass for a summary. */
  private boolean isInLine(Message message) {
    return !(SystemRule.isSystem(message) && SystemRule.of(contract) != SystemRule.PLAIN)
        && (!contract.rewords() || Token.isIn(message.content()));
  }

  @Override
  Function<PlaceContent, List<PlaceContent>> next(Operation operation, @Nullable Answer answer) {
    List<Message> written = values.messages(operation.messages());
    if (written.isEmpty()) {
      return super.next(operation, answer);
    }
    Function<PlaceContent, List<PlaceContent>> next =
        contract.rewords()
            ? super.next(operation, answer)
                .andThen(states -> states.stream().map(this::sorted).toList())
            : super.next(operation.withMessages(written.stream().map(this::blur).toList()), answer);
    Message predecessor = predecessors.get(new MessageIn(operation.caller(), written.get(0)));
    return operation.type() != ConversationOperation.APPEND || predecessor == null
        ? next
        : held -> endsWith(held, predecessor) ? next.apply(held) : List.of();
  }

  private boolean endsWith(PlaceContent content, Message last) {
    List<Message> held =
        contract.forgets() ? Budgeted.from(content).messages() : HeldMessages.in(content);
    int at = held.size() - 1;
    while (at >= 0 && !isInLine(held.get(at))) {
      at--;
    }
    return at >= 0 && held.get(at).equals(last);
  }

  /** Messages that no call ever sees are interchangeable, but for what a policy asks of them. */
  private Message blur(Message message) {
    boolean policy = ConversationKeys.hasPolicy(contract);
    if (seen.contains(message)
        || (policy && (SystemRule.isSystem(message) || !message.toolCalls().isEmpty()))) {
      return message;
    }
    return policy || Values.isToolResult(message)
        ? new Message(message.role(), "", Map.of(), List.of(), "\0unseen")
        : UNSEEN;
  }

  /** A summary has to name them, but in any order. */
  private PlaceContent sorted(PlaceContent content) {
    Budgeted held = Budgeted.from(content);
    List<Message> messages = new ArrayList<>(held.messages());
    for (int from = 0, to = 0; to <= messages.size() && !popped; to++) {
      if (to == messages.size()
          || seen.contains(messages.get(to))
          || !messages.get(to).role().equals("user")) {
        messages.subList(from, to).sort(Comparator.comparing(Message::content));
        from = to + 1;
      }
    }
    return new Budgeted(messages, held.doubtful(), held.loose()).content();
  }
}
