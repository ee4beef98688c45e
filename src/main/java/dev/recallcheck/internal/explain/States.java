package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.check.MemoryChecks;
import dev.recallcheck.internal.check.Snapshot;
import dev.recallcheck.internal.check.WrongAnswer;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Content;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.scenario.History;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The model's states along a failing run, as far as they are few enough to read. */
final class States {
  private static final int MOST_PLACES = 4;

  /** Each costs a search, and a case with more steps than this has not been shrunk. */
  private static final int MOST_SNAPSHOTS = 16;

  private final Contract contract;
  private final History history;
  private final @Nullable Call witness;
  private int taken;

  States(Contract contract, History history, @Nullable Call witness) {
    this.contract = contract;
    this.history = history;
    this.witness = witness;
  }

  /** None from the wrong answer on, since no state explains it. */
  List<Event.State> after(Moment moment) {
    if (witness == null || moment.order() >= witness.end().order() || ++taken > MOST_SNAPSHOTS) {
      return List.of();
    }
    Map<Place, Set<Content>> possible = Snapshot.after(moment, contract, history);
    if (!contract.memory().identifiesItems()) {
      possible.putIfAbsent(new Place(witness.operation().caller(), null), Set.of(Content.EMPTY));
    }
    possible.values().removeIf(Set::isEmpty);
    Stream<Event.State> shown =
        possible.entrySet().stream()
            .limit(MOST_PLACES)
            .map(each -> new Event.State(name(each.getKey()), choices(each.getValue())));
    int more = possible.size() - MOST_PLACES;
    return more <= 0
        ? shown.toList()
        : Stream.concat(shown, Stream.of(new Event.State("and " + more + " more", List.of())))
            .toList();
  }

  private static String name(Place place) {
    String id = place.id();
    return Show.scope(place.scope()) + (id == null ? "" : ", " + Show.name(id));
  }

  private List<String> choices(Set<Content> contents) {
    MemoryChecks memory = contract.memory().part(MemoryChecks.class);
    return WrongAnswer.fewOf(contents.stream().map(memory::show));
  }
}
