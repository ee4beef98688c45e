package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.check.WrongAnswer.tokens;

import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.check.Fact;
import dev.recallcheck.internal.check.FirstIllegalCall;
import dev.recallcheck.internal.check.GeneralSearch;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.check.WrongAnswer;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the facts of a wrong answer about records, from those that it cannot be explained on. */
record RecordAnomalies(
    WrongAnswer wrong, GeneralSearch search, RecordIndex recordIndex, RecordModel model) {

  static Violation compare(WrongAnswer wrong, FirstIllegalCall illegalCall) {
    Optional<Fact> leak = wrong.leaked();
    if (leak.isPresent()) {
      return wrong.violation(leak.get(), "only what the reader owns or was shared");
    }
    RecordIndex recordIndex = new RecordIndex(wrong.contract(), illegalCall.prefix().calls());
    RecordModel model =
        new RecordModel(wrong.contract(), illegalCall.prefix().recorded(), recordIndex::recordsHad);
    RecordAnomalies anomalies =
        new RecordAnomalies(wrong, illegalCall.search(), recordIndex, model);
    return wrong.witness().type().writes() ? anomalies.wrongWrite() : anomalies.wrongRead();
  }

  private Violation wrongWrite() {
    Optional<String> objection = search.objection(wrong.witness());
    if (objection.isPresent()) {
      return wrong.violation(Fact.Type.ANSWERED_OTHER_IDS.of(), objection.get());
    }
    Optional<Violation> repeat =
        RecordKeys.ignoresRepeats(wrong.contract()) ? wrongRepeat() : Optional.empty();
    if (repeat.isPresent()) {
      return repeat.get();
    }
    return wrong.contract().storeChoosesIds()
        ? wrong.violation(Fact.Type.CHOSE_LIVE_ID.of(), "a new id")
        : wrong.violation(Fact.Type.ACCEPTED_LIVE_ID.of(), "a rejection");
  }

  /**
   * A put that stored a text which was there, or that answered another id for one which was not.
   */
  private Optional<Violation> wrongRepeat() {
    Call put = wrong.witness();
    Map<Place, Set<PlaceContent>> possible = search.conflicts(put);
    for (RecordIndex.Write write : recordIndex.writes(put)) {
      String text = write.record().text();
      Optional<Place> holder =
          possible.keySet().stream()
              .filter(place -> !write.places().contains(place))
              .filter(
                  place ->
                      stored(possible.getOrDefault(place, Set.of()))
                          .anyMatch(held -> held.text().equals(text)))
              .findFirst();
      if (holder.isPresent()) {
        return Optional.of(
            wrong.violation(
                Fact.Type.STORED_TWICE.of(text), "the id " + Show.name(id(holder.get()))));
      }
    }
    return recordIndex.writes(put).stream()
        .filter(
            write ->
                !wrong.contract().storeChoosesIds()
                    && !write.record().id().equals(write.places().get(0).id()))
        .filter(write -> possible.containsKey(write.places().get(0)))
        .map(
            write ->
                wrong.violation(
                    Fact.Type.TAKEN_FOR_REPEAT.of(write.record().text()),
                    "the id " + Show.name(write.record().id())))
        .findFirst();
  }

  private Violation wrongRead() {
    Call witness = wrong.witness();
    Map<Place, MemoryRecord> returned = new HashMap<>();
    for (Hit hit : witness.answer().hits()) {
      returned.put(recordIndex.source(witness.operation().caller(), hit.record()), hit.record());
    }
    List<Violation> found = new ArrayList<>();
    WrongAnswer.repeated(
            tokens(witness.answer().texts()), WrongAnswer.writers(wrong.writes(), Token::of))
        .ifPresent(fact -> found.add(wrong.violation(fact, "each record once")));
    Map<Place, Set<PlaceContent>> possible = search.conflicts(witness);
    possible.forEach((place, held) -> found.add(at(place, held, returned.get(place))));
    // A changed text also upsets the ranking, so that is blamed only if the fields are right.
    if (Collections.disjoint(possible.keySet(), returned.keySet())) {
      search.objection(witness).map(this::objection).ifPresent(found::add);
    }
    List<Place> missed = found.isEmpty() ? search.missed(witness) : List.of();
    if (!missed.isEmpty()) {
      String allowed = "a recall of " + wrong.contract().get(RecordKeys.RECALL);
      String count = (missed.size() < SearchRules.ENOUGH_MISSED ? "" : "at least ") + missed.size();
      return wrong.violation(Fact.Type.BELOW_RECALL.of(id(missed.get(0)), count), allowed);
    }
    return found.stream()
        .min(Comparator.comparing(Violation::anomaly))
        .orElse(wrong.violation(Fact.Type.UNEXPLAINED.of(), ""));
  }

  private Violation objection(String allowed) {
    return switch ((RecordOperation) wrong.witness().type()) {
      case SEARCH ->
          wrong.violation(
              model
                  .rules(wrong.witness())
                  .misscored()
                  .map(hit -> Fact.Type.MISSCORED.of(hit.record().id()))
                  .orElse(Fact.Type.MISRANKED.of()),
              allowed);
      case GET -> wrong.violation(Fact.Type.READ_OTHER_ID.of(), "");
      default -> wrong.violation(Fact.Type.UNEXPLAINED.of(), allowed);
    };
  }

  private Violation at(Place place, Set<PlaceContent> possible, @Nullable MemoryRecord record) {
    String id = Show.name(id(place));
    String allowed =
        String.join(" or ", WrongAnswer.fewOf(possible.stream().map(held -> show(id, held))));
    Fact expected = WrongAnswer.expected(stored(possible).map(StoredRecord::text));
    if (record == null ? possible.contains(PlaceContent.EMPTY) : holds(possible, record)) {
      return wrong.violation(Fact.Type.UNEXPLAINED.of(), allowed).with(expected);
    }
    return record == null
        ? missing(place, possible, allowed).with(expected)
        : wrong.violation(changed(place, possible, record), allowed).with(expected);
  }

  private Violation missing(Place place, Set<PlaceContent> possible, String allowed) {
    List<MemoryRecord> foundLater =
        wrong.witness().type() == RecordOperation.SEARCH ? foundLater().toList() : List.of();
    if (foundLater.stream().anyMatch(record -> holds(possible, record))) {
      return wrong.violation(
          Fact.Type.MISSING_FROM_SEARCH.of(id(place)), "an answer with " + allowed);
    }
    // A filter misses a record that has lost the field which it tests.
    List<String> texts = foundLater.stream().map(MemoryRecord::text).toList();
    if (stored(possible).anyMatch(held -> texts.contains(held.text()))) {
      return wrong.violation(
          Fact.Type.CHANGED_AND_NOT_FOUND.of(id(place)), "an answer with " + allowed);
    }
    boolean acknowledged =
        wrong.writes().anyMatch(put -> put.ok() && recordIndex.written(put).contains(place));
    return wrong.violation(Fact.Type.MISSING_RECORD.missed(id(place), acknowledged), allowed);
  }

  private Fact changed(Place place, Set<PlaceContent> possible, MemoryRecord record) {
    List<Call> writes = wrong.writes().filter(call -> changes(call, place)).toList();
    boolean written =
        recordIndex.texts(place).stream().map(Token::of).anyMatch(Token.of(record.text())::equals);
    boolean deleted =
        writes.stream().map(Call::type).anyMatch(type -> type.has(Trait.EVICTS) || type.erases());
    if (written && deleted && possible.stream().allMatch(PlaceContent::isEmpty)) {
      return Fact.Type.REMOVED_RECORD.of(id(place));
    }
    if (wrong.outdated() && foundLater().anyMatch(other -> holds(possible, other))) {
      return Fact.Type.OLDER_THAN_ELSEWHERE.of(id(place));
    }
    if (wrong.outdated()) {
      return Fact.Type.MISSING_WRITE.of(
          id(place), writes.stream().allMatch(Call::ok) ? "an acknowledged" : "a");
    }
    boolean torn =
        writes.stream().anyMatch(each -> mayBeCutInto(each, writes) && !buried(each, writes));
    return (torn ? Fact.Type.MIXED_FIELDS : Fact.Type.CHANGED_RECORD).of(id(place));
  }

  private Stream<MemoryRecord> foundLater() {
    return wrong.laterCalls().flatMap(read -> read.answer().hits().stream().map(Hit::record));
  }

  private boolean mayBeCutInto(Call write, List<Call> writes) {
    return !write.ok()
        || write.overlaps(wrong.witness())
        || writes.stream().anyMatch(other -> !other.equals(write) && other.overlaps(write));
  }

  /** Whether a whole new record was written after it, so that it cannot be what is torn. */
  private boolean buried(Call write, List<Call> writes) {
    return wrong.contract().get(RecordKeys.REPEATED_ID) == RecordKeys.RepeatedId.REPLACE
        && writes.stream()
            .filter(later -> later.ok() && !later.operation().records().isEmpty())
            .anyMatch(later -> write.before(later) && later.before(wrong.witness()));
  }

  private boolean changes(Call call, Place place) {
    return wrong.scope(call).equals(place.scope())
        && (call.type().erases()
            || call.operation().ids().contains(place.id())
            || recordIndex.written(call).contains(place));
  }

  private boolean holds(Set<PlaceContent> possible, MemoryRecord record) {
    Values values = new Values(wrong.contract().fields());
    return stored(possible).anyMatch(held -> held.matches(record, values));
  }

  private static Stream<StoredRecord> stored(Set<PlaceContent> possible) {
    return possible.stream().filter(held -> !held.isEmpty()).map(StoredRecord.class::cast);
  }

  private static String id(Place place) {
    return String.valueOf(place.id());
  }

  private static String show(String id, PlaceContent held) {
    return held instanceof StoredRecord stored
        ? id + ": " + Show.fields(stored.text(), stored.metadata())
        : "no " + id;
  }
}
