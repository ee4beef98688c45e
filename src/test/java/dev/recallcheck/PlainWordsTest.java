package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.check.LongHistories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the command says when it cannot pass or fail is something that its user can act on. */
class PlainWordsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "verify DIR/file/history.jsonl",
        "verify --model DIR/file/model.yaml DIR/file",
        "replay DIR/file/report.json",
        "init python --dir DIR/file/project",
        "check redis --scenarios 1 --out DIR --html DIR/file/page.html",
        "check redis --scenarios 1 --out DIR --histories DIR/file/histories",
        "check specimen:key-without-user --seed 1 --first --out DIR/file/reports"
      })
  void aFileThatIsInTheWayIsNamedWithoutAJavaClass(String line) throws IOException {
    Files.writeString(folder.resolve("file"), "");
    Commands.Ran ran = Commands.runIn(folder, line);
    assertThat(ran.exit()).isPositive();
    assertThat(ran.out() + ran.err())
        .contains(folder.resolve("file").toString())
        .doesNotContain("Exception", "java.");
  }

  private static String call(String user, String rest, int start, int end) {
    return "{'user':'%s','session':'s',%s,'start':%d,'end':%d}\n"
        .formatted(user, rest, start, end)
        .replace('\'', '"');
  }

  private static String append(String text, String outcome, int start, int end) {
    String rest = "'op':'append','messages':['%s'],'outcome':'%s'".formatted(text, outcome);
    return call("u", rest, start, end);
  }

  private static String history(String user, String result, int at) {
    return call(user, "'op':'history','outcome':'ok','result':" + result, at, at + 1);
  }

  private Commands.Ran verify(String contract, String history) throws IOException {
    Files.writeString(folder.resolve("model.yaml"), "{memory: conversation, " + contract + "}");
    Files.writeString(folder.resolve("history"), history);
    return Commands.runIn(folder, "verify --model DIR/model.yaml DIR/history");
  }

  @Test
  void callsThatOverlapAgainstTheContractAreNamedAndExcuseNoLeak() throws IOException {
    String race = append("a", "ok", 0, 2) + append("b", "ok", 1, 3) + history("u", "['a']", 4);
    assertThat(verify("concurrentCalls: false", race).out())
        .containsSubsequence("inconclusive", "line 1", "overlaps", "line 2", "line 3");
    assertThat(verify("concurrentCalls: false", race + history("v", "['b']", 6)).out())
        .contains("fail, leak");
  }

  @Test
  void aSearchThatGivesUpNamesTheCallsThatItCouldNotOrder() throws IOException {
    Path hard = LongHistories.write(LongHistories.tooHard(), folder.resolve("hard"));
    assertThat(Commands.run("verify", hard.toString()).out())
        .containsPattern("inconclusive, .* from \\w+\\(\\w+/s1\\) on line 1 to .* on line \\d+");
  }
}
