package dev.recallcheck.internal.search;

import dev.recallcheck.internal.report.RegressionTest;
import dev.recallcheck.internal.report.Writeup;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How the user of a check runs one of its reports again. */
public interface Hints {
  /** A command, or a sentence. */
  String replay(Path report);

  default Writeup.Saved about(Path report) {
    return new Writeup.Saved(report, replay(report), null);
  }

  /** The same hints, with a test to paste. */
  static Hints withTest(@Nullable RegressionTest test, Hints hints) {
    return new Hints() {
      @Override
      public String replay(Path report) {
        return hints.replay(report);
      }

      @Override
      public Writeup.Saved about(Path report) {
        return new Writeup.Saved(report, replay(report), test);
      }
    };
  }
}
