package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Use;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The reference model of conversation memory. It follows "Operations on a conversation" in
 * docs/contracts.md line by line.
 *
 * <p>The state is the messages of one user and session, oldest first, and it starts empty. Each
 * operation gives every transition that a correct layer may make. When a conversation expires and
 * what a restart may lose is the same for all memories, and is in {@link Lifetime}.
 */
public final class ConversationModel {
  private final Set<OperationType> atomic;
  private final @Nullable Integer window;
  private final Values values;

  /** One way in which an operation may go. */
  public record Transition(List<Message> next, Answer answer) {}

  /** What an operation tells the model about itself. */
  public interface OnConversation extends OperationType {
    List<Transition> effect(ConversationModel model, List<Message> held, Operation operation);

    /** How a call with this answer bears on the time to live. */
    Use use(Answer answer);

    /** The operations that it comes down to, in order, where the contract lets it not be atomic. */
    default List<Operation> parts(Operation operation) {
      return List.of(operation);
    }
  }

  public ConversationModel(Contract contract) {
    this.atomic = contract.atomic();
    this.window = contract.find(Conversations.WINDOW).orElse(null);
    this.values = new Values(contract.fields());
  }

  /** The ways in which an operation may go when the conversation holds these messages. */
  public List<Transition> transitions(Operation operation, List<Message> held) {
    return ((OnConversation) operation.type()).effect(this, held, operation);
  }

  public List<Answer> answers(Operation operation, List<Message> held) {
    return transitions(operation, held).stream().map(Transition::answer).distinct().toList();
  }

  /**
   * The operations that each happen at one instant, in order, when a layer is asked for this one.
   */
  public List<Operation> parts(Operation operation) {
    return atomic.contains(operation.type())
        ? List.of(operation)
        : ((OnConversation) operation.type()).parts(operation);
  }

  List<Transition> history(List<Message> held) {
    return List.of(new Transition(held, new Answer.Messages(held)));
  }

  List<Transition> last(List<Message> held, int count) {
    List<Message> last = newest(held, count);
    return List.of(
        new Transition(held, new Answer.Messages(last)),
        new Transition(held, new Answer.Messages(withoutLeadingToolResults(last))));
  }

  List<Transition> append(List<Message> held, List<Message> messages) {
    List<Message> all = new ArrayList<>(held);
    all.addAll(values.messages(messages));
    return windowed(all, Answer.DONE);
  }

  List<Transition> clear() {
    return List.of(new Transition(List.of(), Answer.DONE));
  }

  List<Transition> pop(List<Message> held) {
    List<Message> rest = held.subList(0, Math.max(0, held.size() - 1));
    return List.of(new Transition(rest, new Answer.Messages(newest(held, 1))));
  }

  List<Transition> replace(List<Message> messages) {
    return windowed(values.messages(messages), Answer.DONE);
  }

  List<Transition> replaceIf(List<Message> held, List<Message> expected, List<Message> messages) {
    return held.equals(values.messages(expected))
        ? windowed(values.messages(messages), new Answer.Flag(true))
        : List.of(new Transition(held, new Answer.Flag(false)));
  }

  /** A window never parts a tool result from its call: both go, or both stay. */
  private List<Transition> windowed(List<Message> messages, Answer answer) {
    if (window == null) {
      return List.of(new Transition(messages, answer));
    }
    List<Message> bothGo = withoutLeadingToolResults(newest(messages, window));
    int from = Math.max(0, messages.size() - window);
    while (from > 0 && Values.isToolResult(messages.get(from))) {
      from--;
    }
    List<Message> bothStay = messages.subList(from, messages.size());
    return bothGo.size() == bothStay.size()
        ? List.of(new Transition(bothGo, answer))
        : List.of(new Transition(bothGo, answer), new Transition(bothStay, answer));
  }

  private static List<Message> newest(List<Message> messages, int count) {
    return messages.subList(Math.max(0, messages.size() - count), messages.size());
  }

  private static List<Message> withoutLeadingToolResults(List<Message> messages) {
    return messages.stream().dropWhile(Values::isToolResult).toList();
  }
}
