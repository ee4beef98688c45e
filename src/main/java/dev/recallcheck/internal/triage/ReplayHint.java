package dev.recallcheck.internal.triage;

import dev.recallcheck.internal.bridge.ShellWords;
import dev.recallcheck.internal.report.ExplainedFinding;
import dev.recallcheck.internal.report.RegressionTest;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the user of a check runs one of its reports again.
 *
 * @param words a command or a sentence, cut where the report's file goes
 * @param test null if the user has no test framework that we know
 */
public record ReplayHint(List<String> words, @Nullable RegressionTest test) {
  public static final ReplayHint JUNIT =
      new ReplayHint(List.of("run this test again; it starts with ", ""), RegressionTest.JUNIT);

  ExplainedFinding.Saved about(Path report) {
    String path = report.toString();
    String word = ShellWords.quote(path.startsWith("-") ? "./" + path : path);
    return new ExplainedFinding.Saved(report, String.join(word, words), test);
  }
}
