package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.internal.check.CallEffects;
import dev.recallcheck.internal.check.Effect;
import dev.recallcheck.internal.check.ModelEffects;
import dev.recallcheck.internal.check.OwnEffects;
import dev.recallcheck.internal.memories.conversation.ConversationModel.OnConversation;
import dev.recallcheck.internal.memories.conversation.ConversationModel.Transition;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.Use;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the {@link ConversationModel} for the general search. Each conversation is one place. */
class ConversationEffects implements ModelEffects {
  final Values values;
  private final ConversationModel model;

  private final List<Call> calls;
  private final OwnEffects own;

  ConversationEffects(Contract contract, List<Call> calls) {
    this.calls = calls;
    this.own = new OwnEffects(contract, calls);
    this.values = new Values(contract.fields());
    this.model = new ConversationModel(contract);
  }

  @Override
  public CallEffects of(Call call) {
    Operation operation = call.operation();
    Place place = new Place(operation.caller(), null);
    if (call.type().has(OperationType.Trait.OWN)) {
      boolean spans = call.type().has(OperationType.Trait.SPANS_USER);
      return own.of(call, spans ? placesOf(operation.caller().user()) : List.of(place), true);
    }
    Answer seen =
        call.answer() instanceof Answer.Messages shown
            ? new Answer.Messages(values.messages(shown.messages()))
            : call.answer();
    List<Effect> effects = new ArrayList<>();
    for (Operation part : model.parts(operation)) {
      Use use = ((OnConversation) part.type()).use(seen);
      effects.add(
          new Effect(List.of(place), Map.of(place, use), next(part, call.ok() ? seen : null)));
    }
    return CallEffects.of(effects);
  }

  private List<Place> placesOf(String user) {
    return calls.stream()
        .map(call -> new Place(call.operation().caller(), null))
        .filter(place -> place.scope().user().equals(user))
        .distinct()
        .toList();
  }

  /** What may follow an operation that gave this answer, or any answer if it is null. */
  Function<List<PlaceContent>, List<List<PlaceContent>>> next(
      Operation operation, @Nullable Answer answer) {
    return held -> {
      List<List<PlaceContent>> next = new ArrayList<>(2);
      for (Transition way : model.transitions(operation, HeldMessages.in(held.get(0)))) {
        if (answer == null || way.answer().equals(answer)) {
          next.add(operation.type().writes() ? List.of(HeldMessages.of(way.next())) : held);
        }
      }
      return next;
    };
  }
}
