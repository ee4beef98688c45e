package dev.recallcheck;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractObjectAssert;

/**
 * Assertions on what a check came to. Each that fails shows the whole result.
 *
 * <pre>{@code
 * assertThat(correct.run()).holds().hasEvidenceOf("isolation", "drop-reply");
 * assertThat(racy.run()).hasOnlyFinding("lost-write").withStepsAtMost(3).withRace();
 * }</pre>
 */
public final class ResultAssert extends AbstractObjectAssert<ResultAssert, Result> {
  ResultAssert(Result result) {
    super(result, ResultAssert.class);
  }

  /** That the check passed: it has no finding, and is not inconclusive. */
  public ResultAssert holds() {
    return expect(actual.holds(), "the memory to keep its contract");
  }

  /** That it found nothing, and yet checked too little to pass. */
  public ResultAssert isInconclusive() {
    return expect(!actual.holds() && actual.findings().isEmpty(), "an inconclusive check");
  }

  /** That its findings have these anomalies and no others, in any order. */
  public ResultAssert hasAnomalies(String first, String... others) {
    Set<String> wanted = new TreeSet<>(Set.of(anomaly(first)));
    Stream.of(others).map(ResultAssert::anomaly).forEach(wanted::add);
    Set<String> found =
        actual.findings().stream().map(Finding::anomaly).collect(Collectors.toSet());
    return expect(found.equals(wanted), "the anomalies " + wanted);
  }

  /** That it has a finding with this anomaly. Further assertions are on the shortest. */
  public FindingAssert hasFinding(String anomaly) {
    String name = anomaly(anomaly);
    Optional<Finding> found =
        actual.findings().stream().filter(each -> each.anomaly().equals(name)).findFirst();
    expect(found.isPresent(), "a finding with the anomaly " + name);
    return new FindingAssert(found.orElseThrow());
  }

  /** The same, and that it has no other finding. */
  public FindingAssert hasOnlyFinding(String anomaly) {
    FindingAssert found = hasFinding(anomaly);
    expect(actual.findings().size() == 1, "only one finding");
    return found;
  }

  /** That each of these promises has a witness. They are named as in {@link Result#evidence}. */
  public ResultAssert hasEvidenceOf(String first, String... others) {
    Stream.concat(Stream.of(first), Stream.of(others)).forEach(name -> hasEvidenceOf(name, 1));
    return this;
  }

  /** That at least so many scenarios had a witness of this promise. */
  public ResultAssert hasEvidenceOf(String promise, int scenarios) {
    int count = actual.evidence().getOrDefault(promise, 0);
    return expect(
        count >= scenarios,
        "%s of %s, in %s"
            .formatted(
                scenarios == 1 ? "a witness" : scenarios + " witnesses",
                promise,
                actual.evidence()));
  }

  /** A misspelt name is an error in the test, and no verdict on the layer. */
  private static String anomaly(String name) {
    String unknown =
        "unknown anomaly %s; the anomalies are %s"
            .formatted(Show.quoted(name), Words.list(EnumSet.allOf(Anomaly.class)));
    return Words.of(Words.find(Anomaly.class, name).orElseThrow(() -> new SetupException(unknown)));
  }

  private ResultAssert expect(boolean met, String wanted) {
    if (!met) {
      failWithMessage("%nExpecting %s, but:%n%n%s", wanted, actual);
    }
    return this;
  }
}
