package dev.recallcheck.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.generate.Generator;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.launch.ServerSet;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

public class ReportsTest {
  private static final Contract CHAT = Contracts.defaults(Operations.CONVERSATION);
  private static final Report SMALL = appending(Message.of("m1"));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{memory: conversation, window: 20, ttl: 1h, refreshOn: [write], upgrades: [layer, rolling]}",
        "{memory: long-term, upgrades: [embedder]}"
      })
  void everyGeneratedScenarioSurvivesBeingSavedAndLoaded(String yaml) throws IOException {
    Contract contract = Contracts.parse(yaml, "test");
    Set<OperationType> seen = new HashSet<>();
    for (int index = 0; index < 250; index++) {
      Report report = generated(contract, index);
      assertThat(Reports.load(save(report, "r.json"))).isEqualTo(report);
      report.scenario().operations().forEach(operation -> seen.add(operation.type()));
    }
    assertThat(seen).isEqualTo(kinds(contract));
  }

  private static Set<OperationType> kinds(Contract contract) {
    Set<OperationType> kinds = new LinkedHashSet<>(Memories.operations());
    kinds.removeIf(kind -> kind.memory() != contract.memory());
    return kinds;
  }

  /** A report of a scenario that may use every operation, feature and fault. */
  public static Report generated(Contract contract, int index) {
    Profile profile = new Profile(kinds(contract), EnumSet.allOf(Feature.class));
    ScenarioTerms terms =
        new ScenarioTerms(
            contract,
            profile,
            EnumSet.allOf(Fault.class),
            ScenarioTerms.ClockMoves.FREE,
            true,
            true,
            false,
            List.of());
    return report(contract, Generator.scenario(terms, 1, index), 10);
  }

  @Test
  void awkwardValuesSurviveInAFileOfPlainAscii() throws IOException {
    List<Object> values =
        Arrays.asList(
            Long.MIN_VALUE, (1L << 53) + 1, 1.0, -0.0, 1e300, null, "", "1", true, Map.of());
    Report report =
        appending(new Message("user", "\0\u001b\ud800\u00e9\"", Map.of("a", values, "A", "null")));
    Path file = save(report, "r.json");
    assertThat(Reports.load(file)).isEqualTo(report);
    assertThat(Files.readString(file)).matches("[ -~\n]*");
  }

  @Test
  void aReportThatAnEditorSavedReadsTheSame() throws IOException {
    Path file = save(SMALL, "r.json");
    String edited = "\ufeff" + Files.readString(file).replace("\n", "\r\n");
    assertThat(Reports.load(Files.write(file, edited.getBytes("UTF-16LE")))).isEqualTo(SMALL);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version": 1       | "version": 2           | 3  | format version 2
          recallcheck-report | other                  | 1  | not a shrink report
          "check"            | "chek"                 | 4  | unknown key "chek"
          "lost-write"       | "gone"                 | 9  | anomaly must be one of
          "op":"append"      | "op":"apend"           | 16 | did you mean "append"?
          "op":"append"      | "op":"put"             | 16 | not an operation of conversation memory
          "user":"alice",    | ''                     | 16 | has no "user"
          ["m1"]             | []                     | 16 | messages is empty
          ["m1"]             | ["m1",]                | 16 | not valid JSON at column 87
          ["m1"]             | ["m1"],                | 16 | not valid JSON at column 88
          "client":0         | "client":64            | 16 | client must be from 0 to 63
          "client":0         | "client":0,"client":1  | 16 | is given twice
          "client":0         | "fault":"kill"         | 16 | kill is a step of its own
          "client":0         | "request":1            | 16 | request needs a fault
          """)
  void aMistakeIsNamedWithItsLine(String right, String wrong, int line, String cause)
      throws IOException {
    Path file = save(SMALL, "r.json");
    Files.writeString(file, Files.readString(file).replace(right, wrong));
    assertThatThrownBy(() -> Reports.load(file))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("r.json, line " + line + ": ")
        .hasMessageContaining(cause);
  }

  @Test
  void aReportThatIsCutOffAnywhereIsRefused() throws IOException {
    Path file = save(SMALL, "r.json");
    String whole = Files.readString(file).strip();
    for (int length = 0; length < whole.length(); length++) {
      Files.writeString(file, whole.substring(0, length));
      assertThatThrownBy(() -> Reports.load(file))
          .isInstanceOf(SetupException.class)
          .hasMessageContaining(length == 0 ? "is empty" : "not valid JSON");
    }
  }

  @Test
  void oneCaseAlwaysGetsOneName() throws IOException {
    Path file = Reports.place(SMALL, folder);
    assertThat(file.getFileName().toString()).matches("lost-write-[0-9a-f]{4}\\.json");
    Reports.save(SMALL, "text", "page", file);
    assertThat(Reports.place(report(CHAT, SMALL.scenario(), 3), folder)).isEqualTo(file);
  }

  @Test
  void theOrderOfMetadataKeysDoesNotChangeTheName() {
    NavigableMap<String, Object> keys = new TreeMap<>(Map.of("a", 1, "b", 2));
    assertThat(Reports.place(appending(new Message("user", "m1", keys)), folder))
        .isEqualTo(
            Reports.place(appending(new Message("user", "m1", keys.descendingMap())), folder));
  }

  @Test
  void aCaseNeverTakesTheFileOfAnother() throws IOException {
    Path taken = Reports.place(SMALL, folder);
    Reports.save(appending(Message.of("m2")), "text", "page", taken);
    assertThat(Reports.place(SMALL, folder).getFileName().toString())
        .matches("lost-write-[0-9a-f]{8}\\.json");
  }

  @Test
  void aFolderGivesItsReportsAndIgnoresTheirCompanions() throws IOException {
    Path file = save(SMALL, "r.json");
    Path shouted = Files.copy(file, folder.resolve("S.JSON"));
    Files.writeString(folder.resolve("._r.json"), "not a report");
    assertThat(folder.resolve("r.txt")).hasContent("text");
    assertThat(Reports.loadAll(folder)).isEqualTo(Map.of(file, SMALL, shouted, SMALL));
    assertThat(Reports.loadAll(folder.resolve("missing"))).isEmpty();
  }

  @Test
  void aReaderNeverMeetsHalfAReportNorStumblesOverOneThatAnotherCheckDeletes() throws IOException {
    Report large = appending(Message.of("m".repeat(20_000)));
    Path kept = save(large, "leak-kept.json");
    CompletableFuture<Void> otherCheck =
        CompletableFuture.runAsync(
            () ->
                assertThatNoException()
                    .isThrownBy(
                        () -> {
                          for (int i = 0; i < 150; i++) {
                            Path passing = save(large, "leak-passing.json");
                            save(large, "leak-kept.json");
                            Reports.delete(passing);
                          }
                        }));

    try {
      do {
        assertThat(Reports.loadAll(folder)).containsEntry(kept, large);
      } while (!otherCheck.isDone());
    } finally {
      otherCheck.join();
    }
  }

  @ParameterizedTest
  @CsvSource(
      value = {"false,", "\"False\",", "null,", "true, ''", "\"true\", ''", "\"no time\", no time"})
  void aMarkThatSaysFalseIsNoMarkEvenInQuotes(String written, String reason) throws IOException {
    Path file = save(SMALL, "r.json");
    Files.writeString(
        file, Files.readString(file).replaceFirst("\\{", "{\"known\":" + written + ","));

    assertThat(Reports.load(file).known()).isEqualTo(reason);
  }

  private Path save(Report report, String name) throws IOException {
    Reports.save(report, "text", "page", folder.resolve(name));
    return folder.resolve(name);
  }

  private static Report appending(Message message) {
    Operation append = Operations.append(new Caller("alice", "s1", null), List.of(message));
    return report(CHAT, new Scenario(List.of(new Step.Invoke(1, 0, append))), 10);
  }

  private static Report report(Contract contract, Scenario scenario, int reproduced) {
    return new Report(
        "mine",
        ServerSet.named("redis"),
        true,
        LayerUnderTest.Topology.REPLICAS,
        contract,
        Anomaly.LOST_WRITE,
        "",
        "\"m1\" is missing",
        2,
        10,
        reproduced,
        new Report.Origin(Long.MIN_VALUE, 7, 30),
        scenario,
        null);
  }
}
