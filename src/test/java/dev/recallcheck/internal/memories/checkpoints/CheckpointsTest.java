package dev.recallcheck.internal.memories.checkpoints;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.recallcheck.Check;
import dev.recallcheck.RecallCheck;
import dev.recallcheck.Result;
import dev.recallcheck.Server;
import dev.recallcheck.adapter.Checkpoint;
import dev.recallcheck.adapter.CheckpointMemory;
import dev.recallcheck.adapter.NewCheckpoint;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole checks of savers on the heap. bench/savers has LangGraph savers with races and faults. */
class CheckpointsTest {
  @TempDir Path reports;

  private Check<CheckpointMemory> check(Supplier<HeapSaver> saver) {
    return RecallCheck.checkpoints(context -> saver.get())
        .on(Server.none())
        .faults()
        .seed(1)
        .reportsIn(reports)
        .stopAtFirstFinding();
  }

  @Test
  void aCorrectSaverPassesTheStrictestContractWithAWitnessOfEachPromise() {
    Result result =
        check(HeapSaver::new)
            .contractText(
                "{memory: checkpoints, latest: greatest, repeatedWrite: first, atomic: [putWrites, deleteThread]}")
            .scenarios(150)
            .run();

    assertThat(result.holds()).as("%s", result).isTrue();
    assertThat(result.evidence())
        .containsKeys("namespaces", "parents", "filters", "prune", "putWrites", "listThread");
  }

  /** Takes the last put for the latest, and lets the last of two writes stay. */
  private static class LastWins extends HeapSaver {
    private final Map<List<String>, String> last = new HashMap<>();

    @Override
    public synchronized void putCheckpoint(String thread, String namespace, NewCheckpoint given) {
      super.putCheckpoint(thread, namespace, given);
      last.put(List.of(thread, namespace), given.id());
    }

    @Override
    public synchronized Optional<Checkpoint> getLatest(String thread, String namespace) {
      return getCheckpoint(thread, namespace, last.get(List.of(thread, namespace)));
    }

    @Override
    boolean replaces(boolean special) {
      return true;
    }
  }

  @Test
  void whereReleasedSaversDifferEitherWayPassesUnlessTheContractChooses() {
    assertThat(check(LastWins::new).scenarios(100).run()).matches(Result::holds);
    for (String key : List.of("latest: greatest", "repeatedWrite: first")) {
      Result strict =
          check(LastWins::new)
              .named(key)
              .contractText("memory: checkpoints\n" + key)
              .search("sweep")
              .run();
      assertThat(strict.findings())
          .singleElement()
          .asString()
          .contains(key.split(":", 2)[0] + ": either");
    }
  }

  static Stream<Arguments> mistakesInWrites() {
    return Stream.of(
        mistake(
            "only the changed channel is kept",
            "lost-write",
            () ->
                new HeapSaver() {
                  @Override
                  Map<String, String> inherited(
                      String thread, String namespace, NewCheckpoint given) {
                    return new HashMap<>();
                  }
                }),
        mistake(
            "writes are sorted as text",
            "reorder",
            () ->
                new HeapSaver() {
                  @Override
                  String position(int index) {
                    return index < 0 ? "!" + (4 + index) : String.valueOf(index);
                  }
                }),
        mistake(
            "the first error stays",
            "lost-write",
            () ->
                new HeapSaver() {
                  @Override
                  boolean replaces(boolean special) {
                    return false;
                  }
                }));
  }

  static Stream<Arguments> mistakesInListsAndErasure() {
    return Stream.of(
        mistake(
            "the root means every namespace",
            "leak",
            () ->
                new HeapSaver() {
                  @Override
                  public List<Checkpoint> listCheckpoints(String thread, String namespace) {
                    return namespace.isEmpty()
                        ? listThread(thread)
                        : super.listCheckpoints(thread, namespace);
                  }
                }),
        mistake(
            "the limit comes before the filter",
            "wrong-search",
            () ->
                new HeapSaver() {
                  @Override
                  public List<Checkpoint> findCheckpoints(
                      String thread,
                      String namespace,
                      Map<String, Object> filter,
                      String before,
                      Integer limit) {
                    List<Checkpoint> page =
                        super.findCheckpoints(thread, namespace, Map.of(), before, limit);
                    return page.stream()
                        .filter(
                            super.findCheckpoints(thread, namespace, filter, before, null)
                                ::contains)
                        .toList();
                  }
                }),
        mistake(
            "writes outlive their thread",
            "resurrection",
            () ->
                new HeapSaver() {
                  @Override
                  public synchronized void deleteThread(String thread) {
                    checkpoints.keySet().removeIf(key -> key.get(0).equals(thread));
                  }
                }),
        mistake(
            "a prune leaves one checkpoint for the whole thread",
            "lost-write",
            () ->
                new HeapSaver() {
                  @Override
                  public synchronized void prune(String thread) {
                    listThread(thread).stream()
                        .skip(1)
                        .map(each -> List.of(thread, each.namespace(), each.id()))
                        .forEach(
                            key -> {
                              checkpoints.remove(key);
                              writes.remove(key);
                            });
                  }
                }));
  }

  private static Arguments mistake(String what, String anomaly, Supplier<HeapSaver> saver) {
    return arguments(what, anomaly, saver);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"mistakesInWrites", "mistakesInListsAndErasure"})
  void theSweepFindsNamesAndShrinksAMistake(
      String what, String anomaly, Supplier<HeapSaver> saver) {
    Result result = check(saver).search("sweep").run();

    assertThat(result.findings())
        .as("%s", result)
        .singleElement()
        .matches(found -> found.anomaly().equals(anomaly) && found.steps() <= 5);
    assertThat(check(saver).replay(result.findings().get(0).report().orElseThrow(), 1)).isOne();
  }
}
