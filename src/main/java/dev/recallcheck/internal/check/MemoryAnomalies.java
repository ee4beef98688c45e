package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import java.util.List;

/** How one kind of memory finds the {@link Fact}s of a wrong answer. */
public interface MemoryAnomalies {

  /**
   * The facts that set the answer apart from what was allowed.
   *
   * @param proof the calls that prove a recorded answer wrong; else empty
   */
  Verdict.Violation compare(WrongAnswer wrong, Breach breach, List<Call> proof);
}
