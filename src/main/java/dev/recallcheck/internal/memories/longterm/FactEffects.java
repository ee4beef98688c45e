package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.internal.check.CallEffects;
import dev.recallcheck.internal.check.Effect;
import dev.recallcheck.internal.check.ModelEffects;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.Use;
import dev.recallcheck.internal.scenario.History;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Runs the {@link FactModel} for the general search. Each mark is a place. */
final class FactEffects implements ModelEffects {
  private final Contract contract;
  private final FactModel model;
  private final FactIndex index;

  /** A mark that is set. */
  record Marked(String meaning) implements PlaceContent {
    static final Marked TOKEN = new Marked("in a record");
    static final Marked DELETED = new Marked("yes");
  }

  FactEffects(Contract contract, History history) {
    this.contract = contract;
    this.model = new FactModel(contract, history);
    this.index = model.index();
  }

  @Override
  public CallEffects of(Call call) {
    String objection = model.objection(call);
    if (objection != null) {
      return CallEffects.impossible(objection);
    }
    Set<Place> marks = new LinkedHashSet<>(model.marks(contract.scope(call.operation().caller())));
    for (String token : index.shown(call)) {
      index.sources(call, token).forEach(owner -> marks.add(new Place(owner, token)));
    }
    return CallEffects.of(
        marks.stream()
            .filter(mark -> bearsOn(call, mark))
            .map(mark -> effect(call, mark))
            .toList());
  }

  private boolean bearsOn(Call call, Place mark) {
    return (contract.expiry() != null && use(call, mark) != Use.NONE)
        || Stream.of(false, true)
            .anyMatch(set -> !model.next(call, mark, set).equals(List.of(set)));
  }

  private Effect effect(Call call, Place mark) {
    PlaceContent marked = FactModel.deletedId(mark).isPresent() ? Marked.DELETED : Marked.TOKEN;
    return new Effect(
        List.of(mark),
        Map.of(mark, use(call, mark)),
        held ->
            model.next(call, mark, !held.get(0).isEmpty()).stream()
                .map(set -> List.of(set ? marked : PlaceContent.EMPTY))
                .toList());
  }

  /** A write may copy any token into a record of its own, and a read may use any that holds it. */
  private Use use(Call call, Place mark) {
    if (FactModel.deletedId(mark).isPresent()) {
      return Use.NONE;
    }
    if (!call.type().writes()) {
      return Use.POSSIBLE_READ;
    }
    return call.type().has(Trait.ADDS) || call.type().has(Trait.EDITS)
        ? Use.POSSIBLE_OVERWRITE
        : Use.NONE;
  }

  /** Nothing tells which ids are live, so a call may be refused for any that it names. */
  @Override
  public CallEffects ofRejected(Call call) {
    boolean byId =
        call.type().takes(Argument.ID)
            || (call.type().has(Trait.ADDS)
                && contract.get(RecordKeys.REPEATED_ID) == RecordKeys.RepeatedId.REJECT);
    return byId ? CallEffects.of(List.of()) : ModelEffects.super.ofRejected(call);
  }
}
