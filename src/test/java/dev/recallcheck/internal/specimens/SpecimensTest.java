package dev.recallcheck.internal.specimens;

import static dev.recallcheck.internal.launch.ServerFixtures.REDIS;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.Commands;
import dev.recallcheck.internal.cli.BuiltIn;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Engines;
import dev.recallcheck.internal.search.Summary;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SpecimensTest {
  private static final Map<Path, Report> COMMITTED = Reports.loadAll(Path.of("shrink-reports"));

  /** The running correct layers by name, which all specimens share. */
  private static final Map<String, Engine> CORRECT = new HashMap<>();

  private static final String STALE_COPY = "in redis, a copy of what chroma held before";

  /** The mistakes of the others lie inside a script or the layer, where no request shows them. */
  private static final Map<String, String> CAUSES =
      Map.ofEntries(
          entry("key-without-user", "alice/s1 and bob/s1 both reach the key ns:chat::s1"),
          entry("separator-collision", "both reach the key ns:chat:a:b:c"),
          entry("glob-clear", "is a pattern that also matches the key ns:chat:alice:s1"),
          entry(
              "append-race",
              "(LRANGE) and then writes it (EVAL), and B's append writes it in between"),
          entry("concurrent-add-lost", "(POST get) and then writes it (POST upsert)"),
          entry("torn-upsert", "writes in two requests (POST upsert, POST update)"),
          entry("expire-separately", "the fault falls between its EVAL and its EXPIRE"),
          entry("unlocked-read", "reads the table ns_messages (SELECT) and then writes it"),
          entry("for-update-on-nothing", "reads the table ns_messages (SELECT) and then writes it"),
          entry("delete-then-insert", "writes in two requests (DELETE, INSERT)"),
          entry("max-plus-one", "the key that it inserted was taken"),
          entry("lock-order", "each waited for a lock that the other held"),
          entry("swallowed-failure", "although its transaction met a serialisation failure"),
          entry("commit-retried", "after the reply to its COMMIT was lost"),
          entry("no-rollback", "still in a transaction that had failed"),
          entry("retry-duplicates", "EVAL is sent again after its reply was lost"),
          entry("summary-overwrites", "(LRANGE) and then writes it (EVAL)"),
          entry("batch-vectors-shifted", "its request to the embedder failed"),
          entry("late-cache-fill", STALE_COPY),
          entry("cache-invalidated-first", STALE_COPY),
          entry("crash-before-invalidation", STALE_COPY),
          entry("invalidation-swallowed", STALE_COPY),
          entry("delete-keeps-copy", STALE_COPY));

  static List<Expected> all() {
    return Expected.ALL;
  }

  /** The whole table takes too long for every build; {@code bench/run Specimens} prints it. */
  static Stream<Expected> quick() {
    List<String> onChroma =
        List.of("unfiltered-search", "stale-metadata", "late-index", "shared-invisible");
    return all().stream()
        .filter(
            e ->
                e.target().server().members().equals(List.of(REDIS))
                    || onChroma.contains(e.name()));
  }

  private static List<Report> reportsOf(String check) {
    return COMMITTED.values().stream().filter(report -> report.check().equals(check)).toList();
  }

  /** The correct layer under the same contract, or else the first on the same servers. */
  private static String correctLayerOf(Target specimen) {
    return Targets.all().stream()
        .filter(target -> !target.name().startsWith("specimen:"))
        .filter(target -> target.server().sameAs(specimen.server()))
        .min(Comparator.comparing(target -> !target.contract().equals(specimen.contract())))
        .orElseThrow()
        .name();
  }

  private static Engine start(Target target) {
    return BuiltIn.start(target, System.err::println);
  }

  private static Replay replay(Target target, Report report) {
    try (Engine engine = start(target)) {
      return replay(engine, report);
    }
  }

  private static Replay replay(Engine engine, Report report) {
    return Engines.replay(
        engine,
        report.scenario(),
        report.reproduced() == report.replays() ? 2 : report.replaysNeeded());
  }

  @AfterAll
  static void stopCorrectLayers() {
    CORRECT.values().forEach(Engine::close);
    CORRECT.clear();
  }

  @Test
  void everySpecimenIsExpectedToBeFound() {
    assertThat(Targets.all().stream().filter(target -> target.name().startsWith("specimen:")))
        .containsExactlyInAnyOrderElementsOf(all().stream().map(Expected::target).toList());
  }

  @ParameterizedTest
  @MethodSource("all")
  void aCommittedReportFailsOnItsSpecimenAndPassesOnTheCorrectLayer(Expected expected) {
    List<Report> reports = reportsOf(expected.target().name());
    assertThat(reports).anyMatch(expected::isMetBy);

    for (Report report : reports) {
      Replay broken = replay(expected.target(), report);
      assertThat(broken.status()).isEqualTo(Status.FAIL);
      String cause = CAUSES.get(expected.name());
      if (cause == null) {
        assertThat(broken.text()).doesNotContain("Likely cause");
      } else {
        assertThat(broken.text()).containsPattern("Likely cause: .*" + Pattern.quote(cause));
      }
      Replay correct =
          replay(
              CORRECT.computeIfAbsent(
                  correctLayerOf(expected.target()), name -> start(BuiltIn.named(name))),
              report);
      assertThat(correct.status()).as(correct.text()).isEqualTo(Status.PASS);
    }
  }

  @ParameterizedTest
  @MethodSource("quick")
  void theDefaultSearchFindsNamesAndShrinksIt(Expected expected, @TempDir Path reports) {
    try (Engine engine = start(expected.target())) {
      Summary summary = engine.check(BuiltIn.settings(expected.name(), 1, null, 300, reports));

      assertThat(summary.findings())
          .as(summary.text())
          .singleElement()
          .matches(found -> expected.isMetBy(found.report()));
    }
  }

  @Test
  void theDefectsOfChromaItselfStillShowWithoutAWorkAround() {
    List<Report> steady =
        reportsOf("chroma-raw").stream().filter(r -> r.reproduced() == r.replays()).toList();

    assertThat(steady).hasSizeGreaterThanOrEqualTo(3);
    for (Report report : steady) {
      assertThat(replay(BuiltIn.named("chroma-raw"), report).status())
          .as(report.summary())
          .isEqualTo(Status.FAIL);
    }
  }

  @Test
  void aWriteIntoAnothersDataShrinksToTheReadThatShowsTheLeak(@TempDir Path out) {
    String check = "check specimen:tenant-prefix --first --out DIR";

    assertThat(Commands.runIn(out, check).out()).startsWith("leak: ").contains("2 steps");
  }
}
