package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.Values;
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
  private static final Message UNSEEN_RESULT =
      new Message("tool", "", new HashMap<>(), List.of(), "\0unseen");

  private final Set<Message> seen = new HashSet<>();

  /** A message that is written once keeps the predecessor that it had when it was appended. */
  private final Map<MessageIn, Message> predecessors = new HashMap<>();

  private record MessageIn(Caller conversation, Message message) {}

  PrunedEffects(Contract contract, List<Call> calls) {
    super(contract, calls);
    Map<MessageIn, Integer> writes = new HashMap<>();
    for (Call call : calls) {
      Caller caller = call.operation().caller();
      for (Message message : values.messages(call.operation().messages())) {
        writes.merge(new MessageIn(caller, message), 1, Integer::sum);
      }
      call.operation()
          .find(ConversationArguments.EXPECTED)
          .ifPresent(expected -> seen.addAll(values.messages(expected)));
      List<Message> read = values.messages(call.answer().messages());
      seen.addAll(read);
      for (int i = 1; i < read.size(); i++) {
        predecessors.put(new MessageIn(caller, read.get(i)), read.get(i - 1));
      }
    }
    predecessors.keySet().removeIf(key -> writes.getOrDefault(key, 0) != 1);
  }

  @Override
  Function<List<PlaceContent>, List<List<PlaceContent>>> next(
      Operation operation, @Nullable Answer answer) {
    List<Message> written = values.messages(operation.messages());
    if (written.isEmpty()) {
      return super.next(operation, answer);
    }
    Function<List<PlaceContent>, List<List<PlaceContent>>> next =
        super.next(operation.withMessages(written.stream().map(this::blur).toList()), answer);
    Message predecessor = predecessors.get(new MessageIn(operation.caller(), written.get(0)));
    return operation.type() != ConversationOperation.APPEND || predecessor == null
        ? next
        : held ->
            endsWith(HeldMessages.in(held.get(0)), predecessor) ? next.apply(held) : List.of();
  }

  private static boolean endsWith(List<Message> held, Message last) {
    return !held.isEmpty() && held.get(held.size() - 1).equals(last);
  }

  /** Messages that no call ever sees are interchangeable. */
  private Message blur(Message message) {
    if (seen.contains(message)) {
      return message;
    }
    return Values.isToolResult(message) ? UNSEEN_RESULT : UNSEEN;
  }
}
