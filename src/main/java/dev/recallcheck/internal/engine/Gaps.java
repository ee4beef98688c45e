package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.generate.AwkwardValues;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.model.Kind;
import dev.recallcheck.internal.model.Words;
import dev.recallcheck.internal.run.Obstacles;
import dev.recallcheck.internal.run.Rig;
import dev.recallcheck.internal.scenario.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a check could not exercise, and why. */
final class Gaps {
  private Gaps() {}

  static List<String> of(Rig rig, Terms terms, Set<Fault> chosen) {
    List<String> gaps = new ArrayList<>();
    List<String> absent =
        Stream.of(Kind.values())
            .filter(kind -> kind.memory() == rig.contract().memory() && !rig.profile().offers(kind))
            .map(kind -> kind == Kind.LAST ? "history with last" : kind.spelling())
            .toList();
    if (!absent.isEmpty()) {
      gaps.add(String.join(", ", absent) + " (not offered)");
    }
    if (rig.profile().features().stream()
        .allMatch(feature -> AwkwardValues.of(feature).isEmpty())) {
      gaps.add("metadata (not declared)");
    }
    boolean gated = rig.server().kind().gated();
    List<Fault> impossible =
        chosen.stream()
            .filter(f -> (f.stopsServer() || f.hitsRequest()) && !rig.faults().contains(f))
            .sorted()
            .toList();
    if (!gated) {
      gaps.add(
          "gated races"
              + (impossible.isEmpty() ? "" : ", " + Words.list(impossible))
              + " (there is no gate)");
    } else if (!impossible.isEmpty()) {
      gaps.add(Words.list(impossible) + " (the server is yours)");
    }
    Set<Fault> unchosen = rig.faults();
    unchosen.removeAll(chosen);
    if (!unchosen.isEmpty()) {
      gaps.add(Words.list(unchosen) + " (not chosen)");
    }
    Map<Obstacles.Topic, String> obstacles = rig.obstacles().reasons();
    if (terms.clock() == Terms.ClockMoves.IMPOSSIBLE
        && !obstacles.containsKey(Obstacles.Topic.EXPIRY)) {
      gaps.add("clock moves (the layer does not declare the clock)");
    }
    obstacles.forEach((topic, reason) -> gaps.add(Words.of(topic) + " (" + reason + ")"));
    return gaps;
  }
}
