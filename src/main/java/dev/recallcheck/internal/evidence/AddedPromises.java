package dev.recallcheck.internal.evidence;

import dev.recallcheck.internal.check.Invariants;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.model.Additions;
import dev.recallcheck.internal.model.IdField;
import dev.recallcheck.internal.model.Invariant;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OwnOperationType;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.model.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** That the operations, invariants and values which a user has added are put to the test. */
record AddedPromises(ScenarioTerms terms) {
  private static final int FEW = 3;

  List<Promise> list() {
    Additions added = terms.contract().additions();
    List<Promise> all = new ArrayList<>();
    added.operations().stream().filter(terms.profile()::offers).map(this::of).forEach(all::add);
    added.invariants().stream().map(this::of).forEach(all::add);
    added.ids().forEach((field, ids) -> all.add(ofIds(field, ids)));
    Optional.ofNullable(added.texts()).map(this::ofTexts).ifPresent(all::add);
    Optional.ofNullable(added.metadata()).map(this::ofMetadata).ifPresent(all::add);
    return all;
  }

  /** A write must have changed something, and a read have answered otherwise than for nothing. */
  private Promise of(OwnOperationType<?, ?> type) {
    return new Promise(
        "operation-" + type,
        run -> type.writes() ? run.rulesOutIgnoring(type) : run.rulesOutAnsweringBlindly(type),
        draft -> {
          draft.fill(FEW, "").call(draft.write());
          draft.call(draft.inTurn(draft.forms(type)));
        });
  }

  private Promise of(Invariant invariant) {
    return new Promise(
        "invariant-" + Show.visible(invariant.name()),
        run -> Invariants.isAsked(invariant, terms.contract(), run.calls()),
        draft -> draft.call(draft.write()));
  }

  private Promise ofIds(IdField field, Samples<String> ids) {
    return ofValues(
        field.plural,
        write ->
            IdField.in(write).stream()
                .anyMatch(
                    id ->
                        id.getKey() == field
                            && ids.gave(id.getValue())
                            && terms.contract().input().accepts(field, id.getValue())),
        draft -> IdField.rewriting((each, id) -> each == field ? draft.inTurn(ids.usual()) : id));
  }

  private Promise ofTexts(Samples<String> texts) {
    return ofValues(
        "texts",
        write ->
            write.texts().stream()
                .anyMatch(text -> terms.contract().additions().drawnText(text).isPresent()),
        draft -> Rewrite.TEXTS.by(token -> draft.inTurn(texts.usual()).replace("%s", token)));
  }

  private Promise ofMetadata(Samples<Map<String, @Nullable Object>> maps) {
    return ofValues(
        "metadata",
        write -> Inventory.of(List.of(write)).maps().stream().anyMatch(maps::gave),
        draft -> Rewrite.METADATA.by(none -> maps.usual().get(maps.usual().size() - 1)));
  }

  private static Promise ofValues(
      String name, Predicate<Operation> carries, Function<ScenarioDraft, Rewrite> supplying) {
    return new Promise(
            "arbitrary-" + name,
            run -> run.showedWhatWasWritten(carries),
            draft -> draft.call(draft.write().rewrite(supplying.apply(draft))))
        .refusable(carries);
  }
}
