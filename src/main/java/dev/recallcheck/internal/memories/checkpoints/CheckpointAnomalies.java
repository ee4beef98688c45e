package dev.recallcheck.internal.memories.checkpoints;

import dev.recallcheck.adapter.Checkpoint;
import dev.recallcheck.adapter.PendingWrite;
import dev.recallcheck.internal.check.Fact;
import dev.recallcheck.internal.check.GeneralSearch;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.check.WrongAnswer;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the facts of a wrong answer about checkpoints, from those that it cannot be explained on.
 */
record CheckpointAnomalies(WrongAnswer wrong, CheckpointModel model) {

  Violation compare(GeneralSearch search) {
    Call read = wrong.witness();
    Optional<Fact> leak = wrong.leaked();
    if (leak.isPresent()) {
      return wrong.violation(leak.get(), "only what was put in this thread and namespace");
    }
    List<Violation> found = new ArrayList<>();
    model.flaw(read).ifPresent(flaw -> found.add(wrong.violation(flaw.getKey(), flaw.getValue())));
    Map<Place, Checkpoint> shown = shownBy(read);
    search
        .conflicts(read)
        .forEach(
            (place, possible) -> {
              List<Slot> held = possible.stream().map(Slot::of).toList();
              String id = Show.name(String.valueOf(place.id()));
              Stream<String> states =
                  held.stream()
                      .map(each -> each.saved() == null ? "no " + id : id + " " + each.show());
              found.add(
                  wrong
                      .violation(
                          fact(place, held, shown.get(place)),
                          String.join(" or ", WrongAnswer.fewOf(states)))
                      .with(WrongAnswer.expected(held.stream().flatMap(Slot::texts))));
            });
    return found.stream()
        .min(Comparator.comparing(Violation::anomaly))
        .orElse(wrong.violation(Fact.Type.UNEXPLAINED.of(), ""));
  }

  private static Map<Place, Checkpoint> shownBy(Call read) {
    Map<Place, Checkpoint> shown = new HashMap<>();
    CheckpointAnswer.in(read.answer())
        .forEach(each -> shown.put(CheckpointEffects.of(read, each), each));
    return shown;
  }

  private Fact fact(Place place, List<Slot> held, @Nullable Checkpoint shown) {
    String id = String.valueOf(place.id());
    List<Call> writes =
        wrong
            .writes()
            .filter(
                call ->
                    wrong
                        .contract()
                        .meet(call.operation(), CheckpointOperation.LIST.by(place.scope())))
            .toList();
    if (shown != null && held.stream().anyMatch(each -> fits(shown, each))) {
      return Fact.Type.UNEXPLAINED.of();
    }
    boolean foundElsewhere =
        wrong.history().calls().stream()
            .filter(read -> !read.before(wrong.witness()) || read.step() == Call.CLOSING)
            .map(read -> shownBy(read).get(place))
            .anyMatch(other -> other != null && held.stream().anyMatch(each -> fits(other, each)));
    if (shown == null && foundElsewhere && wrong.witness().type() == CheckpointOperation.FIND) {
      return Fact.Type.MISSING_FROM_SEARCH.of(id);
    }
    if (foundElsewhere && wrong.outdated()) {
      return shown == null
          ? Fact.Type.HIDDEN_FROM_ONE_READ.of(id)
          : Fact.Type.OLDER_THAN_ELSEWHERE.of(id);
    }
    if (shown == null) {
      return Fact.Type.MISSING_RECORD.missed(
          id, writes.stream().anyMatch(put -> put.ok() && put.operation().ids().contains(id)));
    }
    boolean erased = writes.stream().anyMatch(call -> call.type().erases());
    if (held.stream().allMatch(each -> each.saved() == null)) {
      return erased ? Fact.Type.REMOVED_RECORD.of(id) : Fact.Type.CHANGED_RECORD.of(id);
    }
    return changed(
        id, held.stream().filter(each -> each.saved() != null).toList(), shown, erased, writes);
  }

  private Fact changed(
      String id, List<Slot> held, Checkpoint shown, boolean erased, List<Call> writes) {
    List<String> texts = new CheckpointAnswer(List.of(shown)).texts();
    Set<String> written =
        writes.stream()
            .flatMap(call -> call.operation().texts().stream())
            .collect(Collectors.toSet());
    Optional<String> extra =
        texts.stream()
            .filter(text -> held.stream().flatMap(Slot::texts).noneMatch(text::equals))
            .findFirst();
    Optional<String> missing =
        held.get(0)
            .texts()
            .filter(
                text ->
                    !texts.contains(text)
                        && held.stream().allMatch(each -> each.texts().anyMatch(text::equals)))
            .findFirst();
    if (extra.isPresent() && missing.isEmpty() && erased && written.contains(extra.get())) {
      return Fact.Type.REMOVED.of(extra.get());
    }
    if (missing.isPresent() && extra.stream().allMatch(written::contains)) {
      return Fact.Type.MISSING.missed(
          missing.get(),
          writes.stream()
              .anyMatch(call -> call.ok() && call.operation().texts().contains(missing.get())));
    }
    Optional<Fact> repeated =
        WrongAnswer.repeated(
            shown.writes().stream().map(PendingWrite::text).toList(),
            WrongAnswer.writers(writes.stream(), text -> text));
    if (repeated.isPresent()) {
      return repeated.get();
    }
    if (held.stream()
        .anyMatch(
            each ->
                model.shows(shown, each)
                    && Set.copyOf(each.pending()).equals(Set.copyOf(shown.writes())))) {
      return Fact.Type.MISORDERED.of("the pending writes");
    }
    boolean cutInto =
        writes.stream().anyMatch(call -> !call.ok() || call.overlaps(wrong.witness()));
    return cutInto && extra.isEmpty()
        ? Fact.Type.PARTLY_WRITTEN.of()
        : Fact.Type.CHANGED_RECORD.of(id);
  }

  private boolean fits(Checkpoint shown, Slot held) {
    return model.shows(shown, held) && held.pending().equals(shown.writes());
  }
}
