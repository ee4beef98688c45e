package dev.recallcheck.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.recallcheck.Check;
import dev.recallcheck.Commands;
import dev.recallcheck.Commands.Ran;
import dev.recallcheck.ListMemory;
import dev.recallcheck.RecallCheck;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.ConversationMemory;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run that leaves no result is never taken for a pass. */
class OldResultsTest {
  @TempDir Path folder;

  private Check<ConversationMemory> shard(Check<ConversationMemory> check, int number) {
    return check.named("chat").seed(1).scenarios(6).faults().shard(number, 2).reportsIn(folder);
  }

  @Test
  void shardsThatCanNoLongerRunDoNotMergeToTheirEarlierPass() {
    Adapter.Factory<ConversationMemory> broken =
        context -> {
          throw new IOException("no configuration");
        };
    List.of(1, 2).forEach(n -> shard(RecallCheck.conversation(ListMemory::new), n).run());
    assertThat(Commands.runIn(folder, "merge DIR").exit()).isZero();

    assertThatIllegalStateException()
        .isThrownBy(() -> shard(RecallCheck.conversation(broken), 1).run());
    assertThat(Commands.runIn(folder, "merge DIR").exit()).isEqualTo(3);

    assertThatIllegalStateException()
        .isThrownBy(
            () -> shard(RecallCheck.conversation(ListMemory::new).contractText("tll"), 2).run());
    assertThat(Commands.runIn(folder, "merge DIR").exit()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--exec false --server none",
        "redis --model DIR/absent.yaml",
        "redis --faults flood",
        "redis --time 30",
        "redis --sead 1",
        "reddis"
      })
  void whateverStopsACheckItsOldResultsAreGoneAndNothingElseIs(String mistake) throws IOException {
    for (String file : List.of("shard-1-of-2.jsonl", "shard-2-of-2.jsonl", "a.xml", "a.html")) {
      Files.writeString(folder.resolve(file), "pass");
    }

    Ran ran =
        Commands.runIn(
            folder,
            "check "
                + mistake
                + " --seed 1 --shard 2/2 --out DIR --junit DIR/a.xml --html DIR/a.html");

    assertThat(ran.exit()).isEqualTo(2);
    assertThat(folder.toFile().list()).containsExactly("shard-1-of-2.jsonl");
  }

  @ParameterizedTest
  @ValueSource(strings = {"DIR", "--jsno DIR"})
  void aMergeThatFailsLeavesNoOldXml(String arguments) throws IOException {
    Path xml = Files.writeString(folder.resolve("a.xml"), "pass");

    assertThat(Commands.runIn(folder, "merge " + arguments + " --junit DIR/a.xml").exit())
        .isEqualTo(2);
    assertThat(xml).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"check redis --seed 1 --scenarios 3 --out DIR", "list", "--version"})
  void aResultThatCannotBePrintedExitsTwo(String line) throws Exception {
    ProcessBuilder jvm = Commands.inNewJvm(line.replace("DIR", folder.toString()).split(" "));

    Ran ran = Commands.run(jvm.redirectOutput(new File("/dev/full")));

    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.err()).contains("cannot write to standard output");
  }
}
