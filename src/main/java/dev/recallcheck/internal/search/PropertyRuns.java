package dev.recallcheck.internal.search;

import dev.recallcheck.internal.evidence.Promises;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The scenarios that a user's own property runs one at a time, judged as those of a search are. */
public final class PropertyRuns {
  private final Engine engine;
  private final Set<Fault> faults;
  private final Tally tally;
  private boolean failed;

  public PropertyRuns(Engine engine, Set<Fault> faults) {
    this.engine = engine;
    this.faults = faults;
    this.tally = new Tally(Promises.of(terms()));
  }

  public Terms terms() {
    return engine.terms(faults);
  }

  public Replay run(Scenario scenario) {
    Trial deciding = new Trials(engine.setup()).run(engine.runnable(scenario));
    tally.add(scenario, List.of(deciding));
    tally.addLapse(deciding.run());
    failed |= deciding.failure().isPresent();
    return Replay.of(Stream.of(deciding), any -> true);
  }

  public Map<String, Integer> evidence() {
    return tally.witnesses().counts();
  }

  /** Why the scenarios so far prove too little, unless one has failed or none has run. */
  public Optional<String> doubt() {
    return failed || tally.scenarios() == 0 ? Optional.empty() : tally.doubt();
  }

  /** What they have exercised, and what not; empty if none has run. */
  public String coverage() {
    Setup setup = engine.setup();
    Summary summary =
        new Summary(
            "",
            0,
            null,
            "",
            Duration.ZERO,
            tally,
            Gaps.of(setup, terms(), faults),
            List.of(),
            List.of());
    return tally.scenarios() == 0 || failed
        ? ""
        : Show.count(tally.scenarios(), "scenario")
            + " on "
            + setup.server().description()
            + "\n"
            + String.join("\n", summary.coverage())
            + "\n";
  }
}
