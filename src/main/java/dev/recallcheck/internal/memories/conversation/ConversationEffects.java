package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.check.CallEffects;
import dev.recallcheck.internal.check.Effect;
import dev.recallcheck.internal.check.ModelEffects;
import dev.recallcheck.internal.check.OwnEffects;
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
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the {@link ConversationRules} for the general search. Each conversation is one place. */
class ConversationEffects implements ModelEffects {
  final Values values;
  private final ConversationModel model;
  private final ConversationRules rules;
  private final UserSessions sessions;
  private final OwnEffects own;

  ConversationEffects(Contract contract, List<Call> calls) {
    this.sessions = new UserSessions(calls);
    this.own = new OwnEffects(contract, calls);
    this.values = new Values(contract.fields());
    this.model = new ConversationModel(contract);
    this.rules = ConversationRules.of(contract);
  }

  @Override
  public CallEffects of(Call call) {
    Caller caller = call.operation().caller();
    if (call.type().has(OperationType.Trait.OWN)) {
      boolean spans = call.type().has(OperationType.Trait.SPANS_USER);
      Set<Caller> concerned = spans ? sessions.of(caller.user()) : Set.of(caller);
      return own.of(call, concerned.stream().map(each -> new Place(each, null)).toList(), true);
    }
    if (!call.type().spansSessions()) {
      return CallEffects.of(effects(call));
    }
    if (sessions.wronglyListed(call).isPresent()) {
      return CallEffects.impossible("each of the user's own sessions once");
    }
    return CallEffects.of(
        sessions.parts(call).stream().flatMap(part -> effects(part).stream()).toList());
  }

  private List<Effect> effects(Call call) {
    Place place = new Place(call.operation().caller(), null);
    Answer seen =
        call.answer() instanceof Answer.Messages shown
            ? new Answer.Messages(values.messages(shown.messages()))
            : call.answer();
    List<Effect> effects = new ArrayList<>();
    for (Operation part : model.parts(call.operation())) {
      Use use = ((ConversationModel.OnConversation) part.type()).use(seen);
      Function<PlaceContent, List<PlaceContent>> next = next(part, call.ok() ? seen : null);
      effects.add(
          new Effect(List.of(place), Map.of(place, use), held -> inLists(next.apply(held.get(0)))));
    }
    return effects;
  }

  /** Each step of the search comes here, so it uses no stream. */
  private static List<List<PlaceContent>> inLists(List<PlaceContent> contents) {
    List<List<PlaceContent>> lists = new ArrayList<>(contents.size());
    contents.forEach(content -> lists.add(List.of(content)));
    return lists;
  }

  /** What may follow an operation that gave this answer, or any answer if it is null. */
  Function<PlaceContent, List<PlaceContent>> next(Operation operation, @Nullable Answer answer) {
    return held -> rules.next(held, operation, answer);
  }
}
