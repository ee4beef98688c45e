package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Script.chat;
import static dev.recallcheck.internal.check.Script.records;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.files.Histories;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.History;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A history that a check saves gets the same verdict from its file. */
class SavedHistoryTest {
  private static final MemoryRecord NOTE = new MemoryRecord("a", "m1 tea", Map.of("n", 1.5));

  @TempDir Path folder;

  @Test
  void clockMovesAreKept() throws IOException {
    Script script = chat("ttl: 1h", "refreshOn: [write]").append("m1").advance("2h").history();
    assertKept(script, Legality.LEGAL);
    assertKept(script.history("m1"), Legality.ILLEGAL);
  }

  @Test
  void outagesAreKept() throws IOException {
    assertKept(
        chat("durability: restart").append("m1").outage(Fault.KILL).history(), Legality.LEGAL);
    assertKept(
        chat("durability: restart").append("m1").outage(Fault.RESTART).history(), Legality.ILLEGAL);
  }

  @Test
  void realTimeAndWhetherTheLayerFollowsTheClockAreKept() throws IOException {
    Script script = chat("consistency: eventual", "deadline: 1m").append("m1").advance("2m");
    assertKept(script.history().sleep("2s").history(), Legality.LEGAL);
    assertKept(script.followingClock(), Legality.ILLEGAL);
  }

  @Test
  void anUnknownOutcomeKeepsTheTimeByWhichItHadLanded() throws IOException {
    assertKept(chat().append("m1").unknown().history().history("m1"), Legality.ILLEGAL);
  }

  @Test
  void errorsHangsAndRejectionsAreKept() throws IOException {
    assertKept(chat().append("Odd!").rejected().history(), Legality.LEGAL);
    assertKept(chat().append("m1").rejected(), Legality.ILLEGAL);
    assertKept(chat().append("m1").ending(new Outcome.Threw("no")), Legality.ILLEGAL);
    assertKept(chat().append("m1").ending(new Outcome.Hung()), Legality.ILLEGAL);
  }

  @Test
  void everyKindOfAnswerIsKept() throws IOException {
    List<ToolCall> calls = List.of(new ToolCall("c1", "look", "{}"));
    Message asks = new Message("assistant", "m1\n\ud800", Map.of("k", List.of(1)), calls, null);
    assertKept(
        chat().pop().append(asks).history(asks).replaceIf("m1", "m2", false).pop(asks),
        Legality.LEGAL);
    Script stored = records("ids: store").put(NOTE.withId("x")).givenId("a");
    assertKept(stored.get("a", NOTE).get("b").list(NOTE), Legality.LEGAL);
  }

  @Test
  void itsSearchesAreStillRankedByOurEmbedder() throws IOException {
    MemoryRecord other = new MemoryRecord("b", "m2 coffee");
    Script script = records().put(NOTE).givenId("a").put(other).givenId("b");
    assertKept(script.search(new Query("m1 tea", 1), other), Legality.ILLEGAL);
  }

  private void assertKept(Script script, Legality legality) throws IOException {
    Path file = folder.resolve("new/run.jsonl");
    Histories.write(script.done(), file);
    History read = Histories.read(file, script.contract(), null).history();
    assertThat(Checker.legality(script.contract(), script.done())).isEqualTo(legality);
    assertThat(Checker.legality(script.contract(), read)).isEqualTo(legality);
    assertThat(read.calls().stream().map(Call::outcome))
        .isEqualTo(script.done().calls().stream().map(Call::outcome).toList());
  }
}
