package dev.recallcheck.internal.check;

import dev.recallcheck.internal.UserThreads;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.OwnOperationType;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.model.Use;
import dev.recallcheck.internal.model.ValueTree;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the model of a user's operation for the general search, in any kind of memory. */
public final class OwnEffects {
  private static final int MOST_STATES_SHOWN = 16;

  private final Contract contract;
  private final List<Call> calls;
  private final PlaceView view;
  private final Values values;

  public OwnEffects(Contract contract, List<Call> calls) {
    this.contract = contract;
    this.calls = calls;
    this.view = contract.memory().part(MemoryChecks.class).view(contract);
    this.values = new Values(contract.fields());
  }

  /**
   * What a call says of the places in its scope.
   *
   * @param judged false if the history does not tell all that its answer depends on
   */
  public CallEffects of(Call call, List<Place> places, boolean judged) {
    OwnOperationType<?, ?> type = (OwnOperationType<?, ?>) call.type();
    boolean inParts = !type.declared().isAtomic();
    boolean answers =
        judged && call.answer() instanceof Answer.Value && !(inParts && meetsAWrite(call));
    if (!inParts) {
      return CallEffects.of(List.of(effect(call, places, answers, type.writes())));
    }
    List<Effect> effects = new ArrayList<>();
    if (answers) {
      effects.add(effect(call, places, true, false));
    }
    places.forEach(place -> effects.add(effect(call, List.of(place), false, type.writes())));
    return CallEffects.of(effects);
  }

  private boolean meetsAWrite(Call call) {
    return calls.stream()
        .filter(other -> other.type().writes() && other.overlaps(call) && !other.equals(call))
        .anyMatch(other -> contract.meet(other.operation(), call.operation()));
  }

  /** A model may sort by ids or store them, so it is given those that the layer was sent. */
  private List<Place> asSent(List<Place> places) {
    Rewrite sent = contract.sentIds();
    return places.stream()
        .map(
            each ->
                new Place(sent.caller(each.scope()), each.id() == null ? null : sent.id(each.id())))
        .toList();
  }

  private Effect effect(Call call, List<Place> places, boolean answers, boolean changes) {
    Operation operation = call.operation().rewrite(contract.sentIds());
    List<Place> sent = asSent(places);
    Use use = call.type().writes() ? Use.POSSIBLE_ACCESS : Use.POSSIBLE_READ;
    Object seen = call.answer() instanceof Answer.Value own ? values.answer(own.value()) : null;
    return new Effect(
        places,
        places.stream().collect(Collectors.toMap(place -> place, place -> use)),
        held -> {
          if (answers && !Objects.equals(answer(operation, sent, held), seen)) {
            return List.of();
          }
          return changes ? inModel(operation, () -> next(operation, sent, held)) : List.of(held);
        });
  }

  private @Nullable Object answer(
      Operation operation, List<Place> places, List<PlaceContent> held) {
    OwnOperationType<?, ?> type = (OwnOperationType<?, ?>) operation.type();
    return inModel(
            operation,
            () ->
                new Answer.Value(
                    values.answer(
                        ValueTree.comparable(type.answer(state(type, places, held), operation)))))
        .value();
  }

  private static <T> T inModel(Operation operation, Callable<T> model) {
    return UserThreads.guarded("the model of the operation " + operation.show(), model);
  }

  /** What the places hold, in the form of the operation's scope. */
  private Object state(OperationType type, List<Place> places, List<PlaceContent> held) {
    if (!type.has(Trait.SPANS_USER)) {
      Object one = view.shown(places.get(0), held.get(0));
      return contract.memory().identifiesItems()
          ? Optional.ofNullable(one)
          : Objects.requireNonNull(one);
    }
    Map<String, @Nullable Object> all = new TreeMap<>();
    for (int at = 0; at < places.size(); at++) {
      if (!held.get(at).isEmpty()) {
        all.put(view.key(places.get(at)), view.shown(places.get(at), held.get(at)));
      }
    }
    return all;
  }

  private List<List<PlaceContent>> next(
      Operation operation, List<Place> places, List<PlaceContent> held) {
    OwnOperationType<?, ?> type = (OwnOperationType<?, ?>) operation.type();
    Object left = type.change(state(type, places, held), operation);
    List<List<PlaceContent>> choices = new ArrayList<>();
    if (left instanceof Map<?, ?> all) {
      requireNoNewKey(operation, all, (Map<?, ?>) state(type, places, held));
      for (int at = 0; at < places.size(); at++) {
        choices.add(view.stored(held.get(at), all.get(view.key(places.get(at)))));
      }
    } else {
      choices.add(
          view.stored(held.get(0), left instanceof Optional<?> one ? one.orElse(null) : left));
    }
    return combinations(choices, Long.MAX_VALUE);
  }

  /** No read would look there, so nothing could tell whether the layer does the same. */
  private void requireNoNewKey(Operation operation, Map<?, ?> left, Map<?, ?> held) {
    for (Object key : left.keySet()) {
      boolean own =
          !contract.memory().identifiesItems() && key.equals(operation.caller().session());
      if (!own && !held.containsKey(key)) {
        throw new IllegalArgumentException(
            "it adds the key " + key + ", and may add none but the session of its call");
      }
    }
  }

  private static <T> List<List<T>> combinations(List<? extends Collection<T>> choices, long most) {
    List<List<T>> all = List.of(List.of());
    for (Collection<T> next : choices) {
      all =
          all.stream()
              .flatMap(
                  begun ->
                      next.stream()
                          .map(one -> Stream.concat(begun.stream(), Stream.of(one)).toList()))
              .limit(most)
              .toList();
    }
    return all;
  }

  /**
   * Nothing but the model knows what such an answer means, so only a leak has a name of its own.
   */
  Verdict.Violation compare(WrongAnswer wrong, GeneralSearch search) {
    Call witness = wrong.witness();
    Map<Place, Set<PlaceContent>> possible = search.conflicts(witness);
    List<Answer> allowed = new ArrayList<>();
    if (witness.answer() instanceof Answer.Value && !possible.isEmpty()) {
      List<Place> places = asSent(List.copyOf(possible.keySet()));
      Operation sent = witness.operation().rewrite(contract.sentIds());
      for (List<PlaceContent> held :
          combinations(List.copyOf(possible.values()), MOST_STATES_SHOWN)) {
        allowed.add(new Answer.Value(answer(sent, places, held)));
      }
    }
    String shown =
        String.join(" or ", WrongAnswer.fewOf(allowed.stream().map(witness.type()::show)));
    return wrong
        .violation(wrong.leaked().orElse(Fact.Type.UNEXPLAINED.of()), shown)
        .with(WrongAnswer.expected(allowed.stream().flatMap(answer -> answer.texts().stream())));
  }
}
