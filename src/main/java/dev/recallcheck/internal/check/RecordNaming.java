package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.memories.longterm.Catalog;
import dev.recallcheck.internal.memories.longterm.LongTermModel;
import dev.recallcheck.internal.memories.longterm.RecordKeys;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Content;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Names a wrong answer about long-term records, from the records that it cannot be explained on.
 */
final class RecordNaming {
  private final WrongAnswer evidence;
  private final Judgement judgement;
  private final Call witness;
  private final Catalog catalog;
  private final LongTermModel model;
  private final Map<Place, Set<Content>> conflicts;
  private final Map<Place, MemoryRecord> returned = new HashMap<>();

  RecordNaming(WrongAnswer evidence, Judgement judgement, LongTermModel model) {
    this.judgement = judgement;
    this.evidence = evidence;
    this.witness = evidence.witness();
    this.model = model;
    this.catalog = model.catalog();
    this.conflicts = judgement.conflicts(witness);
    for (Hit hit : witness.answer().hits()) {
      returned.put(catalog.source(witness.operation().caller(), hit.record()), hit.record());
    }
  }

  Violation name() {
    return evidence
        .leaked("only what the reader owns or was shared")
        .orElseGet(() -> witness.type().writes() ? wrongWrite() : wrongRead());
  }

  private Violation wrongRead() {
    List<Violation> names = new ArrayList<>();
    duplicate().ifPresent(names::add);
    conflicts.forEach((place, possible) -> names.add(name(place, possible)));
    // A changed text also upsets the ranking, so that is blamed only if the fields are right.
    if (conflicts.keySet().stream().noneMatch(returned::containsKey)) {
      judgement.objection(witness).map(this::objection).ifPresent(names::add);
    }
    List<Place> missed = judgement.belowRecall(witness);
    if (names.isEmpty() && !missed.isEmpty()) {
      String summary =
          "search missed " + missed.size() + " of the best records, such as " + id(missed.get(0));
      String allowed = "a recall of " + evidence.contract().get(RecordKeys.RECALL);
      names.add(evidence.violation(Anomaly.WRONG_SEARCH, summary, allowed));
    }
    return names.stream()
        .min(Comparator.comparing(Violation::anomaly))
        .orElseGet(() -> evidence.inconsistent(""));
  }

  private Violation wrongWrite() {
    String summary = witness.type().spelling() + " answered other ids than those of its records";
    return judgement
        .objection(witness)
        .map(allowed -> evidence.violation(Anomaly.CORRUPTION, summary, allowed))
        .orElseGet(this::overwrite);
  }

  private Violation overwrite() {
    String summary = witness.type().spelling() + " succeeded on an id that a live record has";
    return evidence.contract().storeChoosesIds()
        ? evidence.violation(Anomaly.LOST_WRITE, summary, "a new id")
        : evidence.violation(Anomaly.INCONSISTENT, summary, "a rejection");
  }

  private Violation objection(String allowed) {
    return switch ((RecordOperation) witness.type()) {
      case SEARCH ->
          evidence.violation(Anomaly.WRONG_SEARCH, "search ranks or selects wrongly", allowed);
      case GET -> evidence.violation(Anomaly.CORRUPTION, allowed, "");
      default -> evidence.inconsistent(allowed);
    };
  }

  private Optional<Violation> duplicate() {
    List<String> seen = WrongAnswer.tokens(witness.answer().texts());
    Set<String> once = new HashSet<>();
    return seen.stream()
        .filter(token -> !once.add(token))
        .filter(token -> Collections.frequency(seen, token) > timesWritten(token))
        .filter(token -> timesWritten(token) > 0)
        .findFirst()
        .map(token -> evidence.duplicated(token, "each record once"));
  }

  private long timesWritten(String token) {
    return evidence
        .writes()
        .flatMap(call -> call.operation().texts().stream())
        .filter(text -> Token.of(text).equals(token))
        .count();
  }

  private Violation name(Place place, Set<Content> possible) {
    String id = id(place);
    String allowed = WrongAnswer.either(possible.stream().map(held -> show(id, held)));
    MemoryRecord record = returned.get(place);
    if (record == null) {
      if (possible.contains(Content.EMPTY)) {
        return evidence.inconsistent(allowed);
      }
      return missing(place, possible, allowed);
    }
    if (possible.stream().anyMatch(held -> model.holds(held, record))) {
      return evidence.inconsistent(allowed);
    }
    List<Call> writes = evidence.writes().filter(call -> changes(call, place)).toList();
    boolean written =
        WrongAnswer.tokens(List.copyOf(catalog.texts(place))).contains(Token.of(record.text()));
    boolean deleted = writes.stream().anyMatch(call -> isDelete(call.type()));
    if (written && deleted && possible.stream().allMatch(Content::isEmpty)) {
      return evidence.violation(
          Anomaly.RESURRECTION, id + " was deleted, and is readable again", allowed);
    }
    if (evidence.outdated()) {
      String write = writes.stream().allMatch(Call::ok) ? "an acknowledged write" : "a write";
      return evidence.violation(Anomaly.LOST_WRITE, write + " to " + id + " is missing", allowed);
    }
    if (writes.stream()
        .anyMatch(write -> (!write.ok() || overlaps(write, writes)) && !buried(write, writes))) {
      return evidence.violation(
          Anomaly.TORN_RECORD, id + " has fields that no one write gave it", allowed);
    }
    return evidence.violation(Anomaly.CORRUPTION, id + " came back changed", allowed);
  }

  private boolean overlaps(Call write, List<Call> writes) {
    return write.overlaps(witness)
        || writes.stream().anyMatch(other -> !other.equals(write) && other.overlaps(write));
  }

  /** Whether a whole new record was written after it, so that it cannot be what is torn. */
  private boolean buried(Call write, List<Call> writes) {
    return evidence.contract().get(RecordKeys.REPEATED_ID) == RecordKeys.RepeatedId.REPLACE
        && writes.stream()
            .anyMatch(
                later ->
                    later.ok()
                        && !later.operation().records().isEmpty()
                        && write.before(later)
                        && later.before(witness));
  }

  private boolean changes(Call call, Place place) {
    return evidence.contract().scope(call.operation().caller()).equals(place.scope())
        && (call.type() == RecordOperation.DELETE_ALL
            || call.operation().ids().contains(place.id())
            || catalog.written(call).contains(place));
  }

  private static boolean isDelete(OperationType kind) {
    return kind == RecordOperation.DELETE || kind == RecordOperation.DELETE_ALL;
  }

  private Violation missing(Place place, Set<Content> possible, String allowed) {
    String omits = "search leaves out " + id(place) + ", which other reads find";
    List<MemoryRecord> later = witness.type() == RecordOperation.SEARCH ? readLater() : List.of();
    if (later.stream().anyMatch(r -> possible.stream().anyMatch(held -> model.holds(held, r)))) {
      return evidence.violation(Anomaly.WRONG_SEARCH, omits, "an answer with " + allowed);
    }
    // A filter misses a record that has lost the field which it tests.
    if (later.stream().anyMatch(r -> possible.stream().anyMatch(held -> hasText(held, r.text())))) {
      return evidence.violation(
          Anomaly.CORRUPTION, omits + " changed", "an answer with " + allowed);
    }
    boolean acknowledged =
        evidence.writes().anyMatch(put -> put.ok() && catalog.written(put).contains(place));
    return evidence.violation(
        Anomaly.LOST_WRITE, id(place) + " " + WrongAnswer.missing(acknowledged), allowed);
  }

  private static boolean hasText(Content held, String text) {
    return held instanceof Content.Stored stored && stored.text().equals(text);
  }

  /** What the same reader's other reads returned, not before the witness. */
  private List<MemoryRecord> readLater() {
    return evidence
        .laterCalls()
        .flatMap(read -> read.answer().hits().stream())
        .map(Hit::record)
        .toList();
  }

  private static String id(Place place) {
    return Show.name(String.valueOf(place.id()));
  }

  private static String show(String id, Content held) {
    return held instanceof Content.Stored stored
        ? id + ": " + Show.fields(stored.text(), stored.metadata())
        : "no " + id;
  }
}
