package dev.recallcheck.internal.memories.checkpoints;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.evidence.Promise;
import dev.recallcheck.internal.evidence.Promises;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.model.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** That namespaces are apart, that a child has its parent's channels, and that a filter filters. */
final class CheckpointPromises implements Promises.Source {
  @Override
  public List<Promise> of(ScenarioTerms terms) {
    List<Promise> all = new ArrayList<>(List.of(namespaces(), parents()));
    if (terms.profile().has(Feature.FILTERS) && terms.profile().offers(CheckpointOperation.FIND)) {
      CheckpointWorkload.filterValues(terms).stream()
          .findFirst()
          .map(CheckpointPromises::filters)
          .ifPresent(all::add);
    }
    return all;
  }

  private static Promise namespaces() {
    return new Promise(
        "namespaces",
        run -> Promises.keptApart(run, (a, b) -> a.user().equals(b.user()) && !a.equals(b)),
        draft -> draft.writeAndReadAs(new Caller(draft.alice().user(), "s2", null)));
  }

  private static Promise parents() {
    Predicate<Call> showsChild =
        read ->
            CheckpointAnswer.in(read.answer()).stream()
                .anyMatch(each -> each.channels().size() > 1);
    return new Promise(
        "parents",
        run -> run.kept(seen -> showsChild.test(seen.read())),
        draft -> {
          draft.store(draft.alice(), draft.token(), Map.of());
          draft.call(CheckpointWorkload.child(draft.alice(), "r2", draft.token(), "r1", "b"));
        });
  }

  private static Promise filters(Object value) {
    Map<String, @Nullable Object> filter = Map.of("a", value);
    return new Promise(
            Words.of(Feature.FILTERS),
            run ->
                run.rulesOutReading(
                    read ->
                        read.find(CheckpointArguments.FILTER).isPresent()
                            ? read.with(CheckpointArguments.FILTER, null)
                            : read),
            draft ->
                draft
                    .store(draft.alice(), draft.token(), Map.of())
                    .call(
                        CheckpointOperation.FIND
                            .by(draft.alice())
                            .with(CheckpointArguments.FILTER, filter)))
        .refusable(read -> read.find(CheckpointArguments.FILTER).isPresent());
  }
}
