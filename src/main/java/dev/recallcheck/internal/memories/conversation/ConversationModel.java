package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.Use;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The reference model of conversation memory. It follows "Operations on a conversation" in
 * docs/contracts.md line by line.
 *
 * <p>The state is the messages of one user and session, oldest first, and it starts empty. Each
 * operation gives every transition that a correct layer may make. What a window may evict is in
 * {@link Eviction} and {@link SystemRule}. When a conversation expires and what a restart may lose
 * is the same for all memories, and is in {@link Lifetime}.
 */
public final class ConversationModel implements ConversationRules {
  private final Contract contract;
  private final Values values;

  /** One way in which an operation may go. */
  public record Transition(HeldMessages next, Answer answer) {}

  /** What an operation tells the model about itself. */
  public interface OnConversation extends OperationType {
    List<Transition> effect(ConversationModel model, HeldMessages held, Operation operation);

    /** How a call with this answer bears on the time to live. */
    Use use(Answer answer);

    /** The operations that it comes down to, in order, where the contract lets it not be atomic. */
    default List<Operation> parts(Operation operation) {
      return List.of(operation);
    }
  }

  public ConversationModel(Contract contract) {
    this.contract = contract;
    this.values = new Values(contract.fields());
  }

  /** The ways in which an operation may go when the conversation holds these messages. */
  public List<Transition> transitions(Operation operation, HeldMessages held) {
    return ((OnConversation) operation.type()).effect(this, held, operation);
  }

  @Override
  public List<PlaceContent> next(PlaceContent held, Operation operation, @Nullable Answer answer) {
    List<PlaceContent> next = new ArrayList<>(2);
    for (Transition way : transitions(operation, HeldMessages.from(held))) {
      if (answer == null || way.answer().equals(answer)) {
        next.add(way.next().content());
      }
    }
    return next;
  }

  public List<Answer> answers(Operation operation, HeldMessages held) {
    return transitions(operation, held).stream().map(Transition::answer).distinct().toList();
  }

  /**
   * The operations that each happen at one instant, in order, when a layer is asked for this one.
   */
  public List<Operation> parts(Operation operation) {
    return contract.atomic().contains(operation.type())
        ? List.of(operation)
        : ((OnConversation) operation.type()).parts(operation);
  }

  List<Transition> history(HeldMessages held) {
    return List.of(new Transition(held, new Answer.Messages(held.messages())));
  }

  List<Transition> last(HeldMessages held, int count) {
    List<Message> last = newest(held.messages(), count);
    return List.of(
        new Transition(held, new Answer.Messages(last)),
        new Transition(held, new Answer.Messages(withoutLeadingToolResults(last))));
  }

  List<Transition> append(HeldMessages held, List<Message> messages) {
    return write(held, messages, Answer.DONE);
  }

  List<Transition> clear() {
    return List.of(new Transition(HeldMessages.NONE, Answer.DONE));
  }

  List<Transition> pop(HeldMessages held) {
    List<Message> rest = held.messages().subList(0, Math.max(0, held.size() - 1));
    return List.of(
        new Transition(
            new HeldMessages(rest, held.movedUp()),
            new Answer.Messages(newest(held.messages(), 1))));
  }

  List<Transition> replace(List<Message> messages) {
    return write(HeldMessages.NONE, messages, Answer.DONE);
  }

  List<Transition> replaceIf(HeldMessages held, List<Message> expected, List<Message> messages) {
    return held.messages().equals(values.messages(expected))
        ? write(HeldMessages.NONE, messages, new Answer.Flag(true))
        : List.of(new Transition(held, new Answer.Flag(false)));
  }

  private List<Transition> write(HeldMessages held, List<Message> added, Answer answer) {
    List<Transition> ways = new ArrayList<>(2);
    for (List<Message> all :
        SystemRule.of(contract).appended(held.messages(), values.messages(added))) {
      windowed(all, held.movedUp()).forEach(left -> ways.add(new Transition(left, answer)));
    }
    return ways;
  }

  private List<HeldMessages> windowed(List<Message> messages, boolean movedUp) {
    Integer window = contract.find(ConversationKeys.WINDOW).orElse(null);
    if (window == null) {
      return List.of(new HeldMessages(messages));
    }
    boolean pins = SystemRule.of(contract) == SystemRule.PINNED;
    List<HeldMessages> ways = new ArrayList<>(2);
    for (Eviction eviction : Eviction.of(contract, messages, !movedUp)) {
      for (int cut : eviction.around(eviction.toFit(window))) {
        boolean firstGoes = cut > 0 && !eviction.pinned().contains(0);
        HeldMessages left = new HeldMessages(eviction.kept(cut), pins && (movedUp || firstGoes));
        if (!ways.contains(left)) {
          ways.add(left);
        }
      }
    }
    return ways;
  }

  static List<Message> newest(List<Message> messages, int count) {
    return messages.subList(Math.max(0, messages.size() - count), messages.size());
  }

  static List<Message> withoutLeadingToolResults(List<Message> messages) {
    return messages.stream().dropWhile(Values::isToolResult).toList();
  }
}
