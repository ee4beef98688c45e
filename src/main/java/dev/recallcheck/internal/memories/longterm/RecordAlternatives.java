package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.triage.Alternatives;
import java.util.List;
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
}
