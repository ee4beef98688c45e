package dev.recallcheck.controls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.cli.BuiltIn;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.run.JavaLayer;
import dev.recallcheck.internal.run.Layer;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Engines;
import dev.recallcheck.internal.search.SearchMode;
import dev.recallcheck.internal.search.Summary;
import dev.recallcheck.internal.search.Tally.Counter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ControlsTest {

  @ParameterizedTest
  @MethodSource("dev.recallcheck.controls.Control#quick")
  void aCorrectLayerPassesWithRacesAndFaults(Control control, @TempDir Path reports) {
    boolean quick = control.server() == ServerTypes.named("redis");
    Summary swept = control.check(1, SearchMode.SWEEP, null, quick ? 30 : 12, reports);
    Summary drawn = control.check(1, SearchMode.RANDOM, null, quick ? 30 : 8, reports);

    assertThat(swept.status()).as(swept.text()).isEqualTo(Status.PASS);
    assertThat(swept.tally().count(Counter.GATED)).isPositive();
    assertThat(swept.tally().faults()).hasSizeGreaterThan(2);
    assertThat(drawn.status()).as(drawn.text()).isEqualTo(Status.PASS);
    assertThat(drawn.tally().count(Counter.FREE)).isPositive();
  }

  @ParameterizedTest
  @MethodSource("dev.recallcheck.controls.Control#slow")
  void aLayerOnRedissonPasses(Control control, @TempDir Path reports) {
    Summary summary = control.check(1, SearchMode.RANDOM, null, 4, reports);

    assertThat(summary.status()).as(summary.text()).isEqualTo(Status.PASS);
  }

  @ParameterizedTest
  @MethodSource("dev.recallcheck.controls.PostgresControls#all")
  void aLayerOnPostgresPasses(Control control, @TempDir Path reports) {
    Summary summary = control.check(1, SearchMode.RANDOM, null, 6, reports);

    assertThat(summary.status()).as(summary.text()).isEqualTo(Status.PASS);
  }

  /** PostgreSQL's text cannot hold NUL, but this layer escapes it. */
  @Test
  void aCallWithNulThatMeetsAFaultIsNotTakenForRejected() {
    Report report = Reports.load(Path.of("src/test/resources/reports/nul-after-restart.json"));
    try (Engine engine = BuiltIn.start(BuiltIn.named(report.check()), System.err::println)) {
      Replay replay = Engines.replay(engine, report.scenario(), 1);
      assertThat(replay.status()).as(replay.text()).isEqualTo(Status.PASS);
    }
  }

  /** Its retries repeat their reads and fail at one key, after a fault, as a spinner's would. */
  @Test
  void timeNeverSkipsForACompareAndSetThatIsRetried() {
    Report report = Reports.load(Path.of("src/test/resources/reports/retried-swap.json"));
    try (Engine engine = BuiltIn.start(BuiltIn.named(report.check()), System.err::println)) {
      assertThat(Engines.replay(engine, report.scenario(), 2).status()).isEqualTo(Status.PASS);
    }
  }

  /**
   * Two clients spin while the lock changes hands, which must not be taken for an orphaned lock.
   */
  @Test
  void timeNeverSkipsPastALeaseThatALiveClientHolds() {
    Report report = Reports.load(Path.of("src/test/resources/reports/contended-lock.json"));
    Layer.Opener layer = JavaLayer.opener(LockMemory::new);
    LayerUnderTest underTest = new LayerUnderTest(layer, layer, report.topology());
    Contract contract = Contracts.load(Path.of("models/redis.yaml"));
    try (Engine engine =
        Engines.start(underTest, ServerSpec.of(ServerTypes.named("redis")), contract)) {
      Replay replay = Engines.replay(engine, report.scenario(), report.replaysNeeded());
      assertThat(replay.status()).as(replay.text()).isEqualTo(Status.PASS);
    }
  }
}
