package dev.recallcheck.internal.check;

import dev.recallcheck.internal.memories.longterm.RecordKeys;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Claim;
import dev.recallcheck.internal.model.Content;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Effect;
import dev.recallcheck.internal.model.Model;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The legality of a history under any contract, and the evidence against a call of an illegal one.
 */
final class Judgement {
  private final Contract contract;
  private final History history;
  private final Model model;
  private final Timeline timeline;
  private final Budget budget;
  private final Map<Place, List<Entry>> partitions = new HashMap<>();

  Judgement(Contract contract, History history, Model model, Timeline timeline, Budget budget) {
    this.contract = contract;
    this.history = history;
    this.model = model;
    this.timeline = timeline;
    this.budget = budget;
  }

  Legality legality() {
    if (!timeline.fits()) {
      return Legality.UNDECIDED;
    }
    if (history.calls().stream().anyMatch(call -> objection(call).isPresent())) {
      return Legality.ILLEGAL;
    }
    Legality result = Legality.LEGAL;
    for (List<Entry> partition : timeline.partitions()) {
      Legality legality = legality(partition);
      if (legality == Legality.ILLEGAL) {
        return legality;
      }
      result = legality == Legality.UNDECIDED ? legality : result;
    }
    return history.calls().stream().anyMatch(call -> !belowRecall(call).isEmpty())
        ? Legality.ILLEGAL
        : result;
  }

  private Legality legality(List<Entry> partition) {
    return new Linearizer(partition, timeline.lifetime()).legality(budget);
  }

  /** Why the call is wrong whatever the state, if it is. */
  Optional<String> objection(Call call) {
    if (call.outcome() instanceof Outcome.Threw || call.outcome() instanceof Outcome.Hung) {
      return Optional.of("an answer");
    }
    Claim claim = timeline.claim(call);
    return claim != null
        ? Optional.ofNullable(claim.objection())
        : Rejections.objection(contract, model, call, history.calls());
  }

  /** The best records that an approximate search surely missed, if they are too many. */
  List<Place> belowRecall(Call call) {
    Claim claim = timeline.claim(call);
    if (claim == null || claim.omissions().isEmpty() || !call.type().takes(Argument.QUERY)) {
      return List.of();
    }
    if (partitions.isEmpty()) {
      for (List<Entry> partition : timeline.partitions()) {
        partition.forEach(
            e -> e.effects().forEach(effect -> partitions.put(effect.place(), partition)));
      }
    }
    List<Place> missed = new ArrayList<>();
    List<Claim.Omission> bestFirst = new ArrayList<>(claim.omissions());
    bestFirst.sort(Comparator.comparingInt(Claim.Omission::outrankedBy));
    for (Claim.Omission omission : bestFirst) {
      if (omission.outrankedBy() + missed.size() >= call.operation().get(Argument.QUERY).k()) {
        break;
      }
      Place place = omission.effect().place();
      List<Entry> entries = new ArrayList<>(partitions.getOrDefault(place, List.of()));
      entries.add(timeline.observation(call, omission.effect()));
      if (legality(entries) == Legality.ILLEGAL) {
        missed.add(place);
      }
    }
    int due =
        Math.min(
            call.operation().get(Argument.QUERY).k(), call.answer().hits().size() + missed.size());
    long required = (long) Math.floor(contract.get(RecordKeys.RECALL) * due + 1e-9);
    return due - missed.size() < required ? missed : List.of();
  }

  /** For each place on which the call cannot be explained, what the place may have held. */
  Map<Place, Set<Content>> conflicts(Call call) {
    Map<Place, Set<Content>> conflicts = new LinkedHashMap<>();
    for (List<Entry> partition : timeline.partitions()) {
      Optional<Entry> asked = partition.stream().filter(e -> call.equals(e.call())).findFirst();
      // A call on a conversation has one partition, and without pruning its search is costly.
      if (asked.isEmpty()
          || (contract.memory().identifiesItems() && legality(partition) == Legality.LEGAL)) {
        continue;
      }
      Map<Place, Set<Content>> possible =
          new Linearizer(partition, timeline.lifetime()).possibleAt(asked.get(), call.end());
      List<Place> impossible =
          asked.get().effects().stream()
              .filter(
                  effect ->
                      possible.getOrDefault(effect.place(), Set.of()).stream()
                          .allMatch(held -> effect.next().apply(held).isEmpty()))
              .map(Effect::place)
              .toList();
      // If each place alone is possible, it is their combination that is not.
      if (!impossible.isEmpty()) {
        possible.keySet().retainAll(impossible);
      }
      conflicts.putAll(possible);
    }
    return conflicts;
  }
}
