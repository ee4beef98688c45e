package dev.recallcheck.internal.search;

import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.generate.AwkwardValues;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.model.AcceptedInput;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.run.Untestable;
import dev.recallcheck.internal.scenario.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What a check could not exercise, and why. */
final class NotExercised {
  private NotExercised() {}

  static List<String> of(Setup setup, ScenarioTerms terms, Set<Fault> chosen) {
    List<String> gaps = new ArrayList<>();
    List<String> absent = new ArrayList<>();
    for (OperationType type : setup.contract().memory().operations()) {
      if (!setup.profile().offers(type)) {
        absent.add(type.spelling() + (type.has(Trait.VARIANT) ? " with " + type.offeredAs() : ""));
      }
    }
    if (!absent.isEmpty()) {
      gaps.add(String.join(", ", absent) + " (not offered)");
    }
    for (OperationType type : setup.contract().additions().operations()) {
      if (!setup.profile().offers(type)) {
        gaps.add(type + " (the layer has not shown that it keeps to its namespace)");
      }
    }
    if (!setup.contract().input().equals(AcceptedInput.ANY)) {
      gaps.add("other input (the contract rules it out)");
    }
    if (setup.contract().additions().metadata() == null
        && setup.profile().features().stream().map(AwkwardValues::of).allMatch(List::isEmpty)) {
      gaps.add("metadata (not declared)");
    }

    if (setup.contract().extracts() && !AwkwardValues.types(setup.profile()).isEmpty()) {
      gaps.add("metadata (that of an extracted record is up to the layer)");
    }
    Set<Fault> impossible = new TreeSet<>(chosen);
    impossible.removeAll(setup.faults());
    impossible.removeIf(fault -> !fault.stopsServer() && !fault.hitsRequest());
    impossible.remove(Fault.SLOW);
    if (!setup.gated()) {
      String faults = impossible.isEmpty() ? "" : ", " + Words.list(impossible);
      gaps.add(
          setup.seesRequests()
              ? "gated races and faults at the store"
                  + faults
                  + " (only the models are behind a gate)"
              : "gated races" + faults + " (there is no gate)");
    } else {
      if (impossible.remove(Fault.REFUSE)) {
        gaps.add(Words.of(Fault.REFUSE) + " (the wire gives no refusal)");
      }
      if (!impossible.isEmpty()) {
        gaps.add(Words.list(impossible) + " (the server is yours)");
      }
    }
    List<Fault> stops = terms.faults().stream().filter(Fault::stopsServer).sorted().toList();
    for (LiveServer server : setup.servers()) {
      String names = Show.visible(String.join(", ", server.wire().letThrough()));
      if (!names.isEmpty()) {
        gaps.add("races and faults on " + names + " (the wire lets them straight through)");
      }
      if (!stops.isEmpty() && !server.owned()) {
        gaps.add(Words.list(stops) + " of " + server.type() + " (the server is yours)");
      }
    }
    Set<Fault> unchosen = setup.faults();
    unchosen.removeAll(chosen);
    if (!unchosen.isEmpty()) {
      gaps.add(Words.list(unchosen) + " (not chosen)");
    }
    Map<Untestable.Topic, String> untestable = setup.untestable().reasons();
    if (terms.clock() == ScenarioTerms.ClockMoves.IMPOSSIBLE
        && !untestable.containsKey(Untestable.Topic.EXPIRY)) {
      gaps.add("clock moves (the layer does not declare the clock)");
    }
    untestable.forEach((topic, reason) -> gaps.add(Words.of(topic) + " (" + reason + ")"));
    return gaps;
  }
}
