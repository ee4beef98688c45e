package dev.recallcheck.internal.check;

import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Model;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides one history, or a part of it, in the cheapest way that is exact: by {@link Inference}, by
 * {@link TrackSearch}, or by the general {@link Judgement}.
 */
final class Judge {
  private final Contract contract;
  private final History whole;
  private @Nullable Horizons horizons;
  private List<Call> undecided = List.of();

  Judge(Contract contract, History whole) {
    this.contract = contract;
    this.whole = whole;
  }

  Contract contract() {
    return contract;
  }

  History whole() {
    return whole;
  }

  Legality legality() {
    Budget budget = Budget.full();
    for (List<Call> scope : Scopes.of(contract.memory(), whole.calls())) {
      Legality legality = legality(whole.withCalls(scope), Leniency.NONE, budget);
      if (legality == Legality.ILLEGAL) {
        return legality;
      }
      if (legality == Legality.UNDECIDED && undecided.isEmpty()) {
        undecided = scope;
      }
    }
    return undecided.isEmpty() ? Legality.LEGAL : Legality.UNDECIDED;
  }

  /** The calls of the first scope that {@link #legality()} could not decide. */
  List<Call> undecided() {
    return undecided;
  }

  /** The legality of a part of the history that lies within one of its {@link Scopes}. */
  Legality legality(History part, Leniency leniency, Budget budget) {
    if (!contract.memory().identifiesItems() && areOkOrUnknown(part.calls())) {
      Lives lives = new Lives(contract.expiry(), withStaleRead(part.calls(), leniency.staleRead()));
      // A track is held to the strictest rules, and what they allow, all others do.
      boolean strict =
          isStrict(part) && lives.exact && (lives.all.size() == 1 || !leniency.outlivesDeadline());
      Legality legality = lives.all.isEmpty() ? null : Legality.LEGAL;
      for (int i = 0; i < lives.all.size() && legality == Legality.LEGAL; i++) {
        legality = onTrack(lives.all.get(i), strict, budget);
      }
      if (legality != null) {
        return legality;
      }
    }
    if (new Strays(contract, part.calls()).calls().findAny().isPresent()) {
      return Legality.ILLEGAL;
    }
    return judgement(part, Model.pruned(contract, part.calls(), part.recorded()), leniency, budget)
        .legality();
  }

  /** Null where only the general model can tell. */
  private @Nullable Legality onTrack(List<Call> calls, boolean strict, Budget budget) {
    Track track = new Track(contract, calls);
    // A window that is never full parts no tool result from its call.
    if (track.toolResults && track.writeFrom[track.size] > track.window) {
      return null;
    }
    Neighbours neighbours = new Neighbours(track);
    Legality legality = Inference.of(track, neighbours);
    if (legality == Legality.UNDECIDED) {
      legality = TrackSearch.of(track, neighbours, budget);
    }
    return legality == Legality.LEGAL || (strict && !track.toolResults) ? legality : null;
  }

  Judgement judgement(History part, Model model, Leniency leniency, Budget budget) {
    if (horizons == null) {
      horizons = new Horizons(contract, whole);
    }
    Timeline timeline = new Timeline(contract, part, horizons, model, leniency);
    return new Judgement(contract, part, model, timeline, budget);
  }

  private static boolean areOkOrUnknown(List<Call> calls) {
    for (Call call : calls) {
      if (!call.ok() && !(call.outcome() instanceof Outcome.Unknown)) {
        return false;
      }
    }
    return true;
  }

  private boolean isStrict(History part) {
    return contract.visibility().reads().isEmpty()
        && contract.atomic().contains(ConversationOperation.APPEND)
        && contract.atomic().contains(ConversationOperation.REPLACE)
        && (part.outages().isEmpty() || contract.durability() == Contract.Durability.KILL);
  }

  private static List<Call> withStaleRead(List<Call> calls, @Nullable Call read) {
    if (read == null) {
      return calls;
    }
    List<Call> changed = new ArrayList<>(calls);
    Moment start = read.start().always();
    changed.set(calls.indexOf(read), read.starting(start));
    return changed;
  }
}
