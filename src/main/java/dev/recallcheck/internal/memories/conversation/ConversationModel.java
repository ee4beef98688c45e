package dev.recallcheck.internal.memories.conversation;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.LAST;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.POP;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE_IF;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Claim;
import dev.recallcheck.internal.model.Content;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Effect;
import dev.recallcheck.internal.model.Effect.Touch;
import dev.recallcheck.internal.model.Model;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The reference model of conversation memory: a list of messages for each user and session. */
public final class ConversationModel implements Model {
  private final Contract contract;
  private final Values values;
  private final Sightings sightings;

  public ConversationModel(Contract contract) {
    this(contract, Sightings.NONE);
  }

  public ConversationModel(Contract contract, Sightings sightings) {
    this.contract = contract;
    this.values = new Values(contract.fields());
    this.sightings = sightings;
  }

  @Override
  public Claim claim(Call call) {
    Place place = new Place(call.operation().caller(), null);
    return Claim.of(
        switch ((ConversationOperation) call.type()) {
          case APPEND -> appends(place, call);
          case REPLACE -> replace(place, call);
          case CLEAR -> List.of(clear(place));
          case POP -> List.of(new Effect(place, Touch.TRIM, held -> pop(call, held)));
          case REPLACE_IF -> List.of(replaceIf(place, call));
          default -> List.of(read(place, call));
        });
  }

  @Override
  public Optional<Effect> refusal(Call call) {
    return Optional.empty();
  }

  public List<Answer> answers(Operation operation, Content held) {
    return answers(operation, held.messages());
  }

  /** The answers that an operation may give when the conversation holds this. */
  public List<Answer> answers(Operation operation, List<Message> messages) {
    if (operation.type() == REPLACE_IF) {
      return List.of(
          new Answer.Flag(
              messages.equals(values.messages(operation.get(ConversationArguments.EXPECTED)))));
    }
    if (operation.type() == POP) {
      return List.of(new Answer.Messages(newest(messages, 1)));
    }
    if (operation.type() == LAST) {
      List<Message> last = newest(messages, operation.get(ConversationArguments.LAST));
      return Stream.of(last, withoutOrphans(last))
          .distinct()
          .<Answer>map(Answer.Messages::new)
          .toList();
    }
    return List.of(new Answer.Messages(messages));
  }

  /** A call's answer in the form that {@link #answers} gives. */
  public Answer seen(Call call) {
    return call.answer() instanceof Answer.Messages answer
        ? new Answer.Messages(values.messages(answer.messages()))
        : call.answer();
  }

  private Predicate<Content> fits(Call call) {
    Answer seen = seen(call);
    return held -> !call.ok() || answers(call.operation(), held).contains(seen);
  }

  private Effect read(Place place, Call call) {
    Touch touch = call.type() == LAST ? Touch.GLANCE : Touch.READ;
    return Effect.requiring(place, touch, fits(call));
  }

  private static Effect clear(Place place) {
    return new Effect(place, Touch.WRITE, held -> List.of(Content.EMPTY));
  }

  private List<Effect> appends(Place place, Call call) {
    List<Message> messages = values.messages(call.operation().messages());
    List<List<Message>> batches =
        contract.atomic().contains(call.type())
            ? List.of(messages)
            : messages.stream().map(List::of).toList();
    return batches.stream()
        .map(batch -> new Effect(place, Touch.WRITE, held -> append(place, held, batch)))
        .toList();
  }

  private List<Content> append(Place place, Content held, List<Message> batch) {
    if (!batch.isEmpty() && !sightings.mayFollow(place, held.messages(), batch.get(0))) {
      return List.of();
    }
    List<Message> messages = new ArrayList<>(held.messages());
    batch.forEach(message -> messages.add(sightings.blur(message)));
    return windowed(messages);
  }

  private List<Effect> replace(Place place, Call call) {
    if (contract.atomic().contains(REPLACE)) {
      List<Content> written = written(call);
      return List.of(new Effect(place, Touch.OVERWRITE, held -> written));
    }
    return Stream.concat(Stream.of(clear(place)), appends(place, call).stream()).toList();
  }

  private List<Content> written(Call call) {
    return windowed(
        values.messages(call.operation().messages()).stream().map(sightings::blur).toList());
  }

  private Effect replaceIf(Place place, Call call) {
    Answer yes = new Answer.Flag(true);
    if (call.ok() && !call.answer().equals(yes)) {
      return Effect.requiring(place, Touch.TRIM, fits(call));
    }
    List<Content> written = written(call);
    return new Effect(
        place,
        Touch.OVERWRITE,
        held -> {
          if (answers(call.operation(), held).contains(yes)) {
            return written;
          }
          return call.ok() ? List.of() : List.of(held);
        });
  }

  private List<Content> pop(Call call, Content held) {
    List<Message> messages = held.messages();
    return fits(call).test(held)
        ? List.of(Content.of(messages.subList(0, Math.max(0, messages.size() - 1))))
        : List.of();
  }

  /** A window never parts a tool result from its call: both go, or both stay. */
  private List<Content> windowed(List<Message> messages) {
    Integer window = contract.find(Conversations.WINDOW).orElse(null);
    if (window == null) {
      return List.of(Content.of(messages));
    }
    int from = Math.max(0, messages.size() - window);
    List<Message> bothGo = withoutOrphans(messages.subList(from, messages.size()));
    while (from > 0 && isToolResult(messages.get(from))) {
      from--;
    }
    List<Message> bothStay = messages.subList(from, messages.size());
    return bothGo.size() == bothStay.size()
        ? List.of(Content.of(bothGo))
        : List.of(Content.of(bothGo), Content.of(bothStay));
  }

  private static List<Message> newest(List<Message> messages, int count) {
    return messages.subList(Math.max(0, messages.size() - count), messages.size());
  }

  private static List<Message> withoutOrphans(List<Message> messages) {
    return messages.stream().dropWhile(ConversationModel::isToolResult).toList();
  }

  public static boolean isToolResult(Message message) {
    return message.role().equals("tool");
  }
}
