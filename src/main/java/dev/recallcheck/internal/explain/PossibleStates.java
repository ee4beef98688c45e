package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.check.MemoryChecks;
import dev.recallcheck.internal.check.WrongAnswer;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Content;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The model's states along a failing run, as far as they are few enough to read. */
final class PossibleStates {
  private static final int MOST_PLACES = 4;

  /** Each costs a search, and a case with more steps than this has not been shrunk. */
  private static final int MOST_SNAPSHOTS = 16;

  private final Contract contract;
  private final History history;
  private final @Nullable Call witness;
  private int taken;

  PossibleStates(Contract contract, History history, @Nullable Call witness) {
    this.contract = contract;
    this.history = history;
    this.witness = witness;
  }

  /** None from the wrong answer on, since no state explains it. */
  List<Event.State> after(Moment moment) {
    if (witness == null || moment.order() >= witness.end().order() || ++taken > MOST_SNAPSHOTS) {
      return List.of();
    }
    Map<Place, Set<Content>> possible = Checker.statesAfter(moment, contract, history);
    if (!contract.memory().identifiesItems()) {
      possible.putIfAbsent(new Place(witness.operation().caller(), null), Set.of(Content.EMPTY));
    }
    possible.values().removeIf(Set::isEmpty);
    MemoryChecks memory = contract.memory().part(MemoryChecks.class);
    List<Event.State> shown = new ArrayList<>();
    for (Map.Entry<Place, Set<Content>> each :
        possible.entrySet().stream().limit(MOST_PLACES).toList()) {
      Stream<String> choices = each.getValue().stream().map(memory::show);
      shown.add(new Event.State(name(each.getKey()), WrongAnswer.fewOf(choices)));
    }
    if (possible.size() > MOST_PLACES) {
      shown.add(new Event.State("and " + (possible.size() - MOST_PLACES) + " more", List.of()));
    }
    return shown;
  }

  private static String name(Place place) {
    String id = place.id();
    return Show.scope(place.scope()) + (id == null ? "" : ", " + Show.name(id));
  }
}
