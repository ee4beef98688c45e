package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.model.Unusual;
import dev.recallcheck.internal.triage.Alternatives;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The other values of the {@link RecordKeys}, and what each gives up. */
final class RecordAlternatives implements Alternatives {
  @Override
  public String costOfLimit() {
    return "lets a list leave out the other records";
  }

  @Override
  public List<OtherValues> forRead(Anomaly anomaly) {
    String sharing =
        anomaly == Anomaly.LEAK
            ? "permits leaks between one user's sessions or agents"
            : "lets a user's records be missing in another session or agent";
    return List.of(
        OtherValues.of("repeatedId", "lets the old metadata outlive a put on a live id", "merge"),
        OtherValues.of(
            "repeatedId", "permits data loss: a put on a live id stores nothing", "ignore"),
        OtherValues.of(
            "repeatedId", "permits data loss: a put on a live id drops what it held", "replace"),
        OtherValues.of("metadataUpdate", "permits data loss: an update may drop keys", "either"),
        OtherValues.of(
            "sharedAcross", sharing, "[sessions, agents]", "[sessions]", "[agents]", "[]"));
  }

  @Override
  public List<OtherValues> forRanking() {
    String[] tenths = IntStream.range(0, 10).mapToObj(n -> "0." + n).toArray(String[]::new);
    return List.of(
        OtherValues.of("metric", "changes what a score means", "cosine", "l2"),
        OtherValues.of("threshold", "lets a search leave out what scores lower", tenths));
  }

  @Override
  public List<OtherValues> policies(Symptom symptom) {
    List<OtherValues> keys = new ArrayList<>();
    List<String> texts =
        symptom.scenario().invokes().stream()
            .flatMap(invoke -> invoke.calls().stream())
            .flatMap(each -> each.texts().stream())
            .toList();
    if (Set.copyOf(texts).size() < texts.size()) {
      keys.add(
          OtherValues.of(
              "repeatedText", "lets a put of a text that its owner has store nothing", "ignore"));
    }
    if (symptom.chatted()) {
      keys.add(
          OtherValues.of(
              "text",
              "turns off the comparison of records, and follows only their tokens",
              "extracted"));
    }
    boolean plain =
        symptom.scenario().faults().isEmpty()
            && symptom.scenario().operations().stream()
                .allMatch(each -> Unusual.in(each).isEmpty());
    if (symptom.anomaly() == Anomaly.WRONG_SEARCH && plain) {
      String threshold =
          symptom.contract().find(RecordKeys.THRESHOLD).isPresent() ? "\nthreshold: none" : "";
      keys.add(
          OtherValues.of(
              "ranking",
              "turns off the tests of a search's order and scores, and of what it leaves out",
              "any" + threshold));
    }
    return keys;
  }
}
