package dev.recallcheck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.Commands.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A child that misbehaves gets a clear message with its log, never passes, and is not left behind.
 */
class ChildLapsesTest {
  private static final String LOG = "The end of its log:\n    last words \\u001b[2J";

  @TempDir Path folder;

  private String[] arguments(String command) {
    return new String[] {
      "check",
      "--exec",
      command,
      "--server",
      "redis",
      "--seed",
      "1",
      "--scenarios",
      "24",
      "--first",
      "--out",
      folder.toString()
    };
  }

  private Ran check(String fault) {
    return Commands.run(
        arguments(Commands.child("redis '" + fault + "' " + folder.resolve("mark"))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      open:die                                        | the child exited with status 7
      open:hello                                      | printed "hello", which is not JSON
      open:{"call":CALL,"result":{}}                  | wrong shape: result has no "ops"
      open:{"call":CALL,"result":{"ops":["append"]}}  | must have append and history
      open:{"call":CALL,"result":{"ops":["apend"]}}   | did you mean "append"?
      open:{"call":CALL,"error":{"message":"no key"}} | could not be opened: no key
      history:die                                     | the child exited with status 7
      history:{"call":CALL,                           | not valid JSON
      history:{"call":99,"result":[]}                 | lacks the "call" number
      history:[]                                      | lacks the "call" number
      history:{"call":CALL}                           | result must be a list, not nothing
      history:{"call":CALL,"result":null}             | result must be a list, not nothing
      history:{"call":CALL,"result":[{"text":"a"}]}   | has no "content"
      history:{"call":CALL,"result":[{"content":1}]}  | content must be text, not 1
      history:flood-output                            | a line of over 64 MB
      history:deep                                    | nested more than 100 deep
      history:latin-1                                 | a line that is not UTF-8
      open:password=hunter                            | printed "password=***"
      open:{"call":CALL,"result":{"ops":"secret=abc"}}| secret=***
      """)
  void onPlainCallsItExitsTwo(String fault, String cause) {
    Ran ran = check(fault);

    assertThat(ran.err()).startsWith("recallcheck: ").contains(cause, LOG);
    assertThat(ran.exit()).isEqualTo(2);
  }

  @Test
  void aFloodIsStoppedAndOnlyItsEndIsShown() {
    Ran ran = check("history:flood");

    assertThat(ran.err()).contains("flooded its log", "xxx").hasSizeLessThan(1000);
    assertThat(ran.exit()).isEqualTo(2);
  }

  @Test
  void aMissingProgramIsNamed() {
    assertThat(Commands.run(arguments("no-such-program --token s3cret | cat")).err())
        .contains("no program no-such-program on the PATH", "sh -c")
        .doesNotContain("s3cret");
  }

  @Test
  void secretsFromItsCommandAndTheEnvironmentAreHiddenWhereItRepeatsThem() throws Exception {
    ProcessBuilder jvm =
        Commands.inNewJvm(arguments(Commands.child("redis open:tell --password flag1word")));
    jvm.environment().put("LAYER_API_KEY", "variable2word");
    assertThat(refusal(jvm))
        .contains("could not be opened: refused: *** ***", "    refused: *** ***")
        .doesNotContain("flag1", "variable2");
  }

  /** The request fits once, and not twice, so the embedder's thread alone meets the error. */
  @Test
  void aHeapThatItsRequestToTheEmbedderFillsIsNoFinding() throws Exception {
    ProcessBuilder jvm = Commands.inNewJvm(arguments(Commands.child("vectors greedy")));
    jvm.command().addAll(1, List.of("-Xmx64m", "-XX:+UseSerialGC"));
    assertThat(refusal(jvm)).contains("recallcheck: the JVM ran out of memory");
    assertThat(folder).isEmptyDirectory();
  }

  private static String refusal(ProcessBuilder jvm) throws Exception {
    Process check = jvm.redirectErrorStream(true).start();
    String printed = new String(check.getInputStream().readAllBytes(), UTF_8);
    assertThat(check.waitFor()).as(printed).isEqualTo(2);
    return printed;
  }

  @Test
  void aDeathOnSomeInputIsShrunk() {
    Ran ran = check("batch:die");

    assertThat(ran.out())
        .contains("error: append threw (the child exited with status 7)", "1 step,", LOG);
    assertThat(ran.exit()).isEqualTo(1);
  }

  @Test
  void aDeathThatNeverComesBackIsInconclusive() {
    Ran ran = check("once:die");

    assertThat(ran.out()).contains("inconclusive (the child process failed)", "status 7", LOG);
    assertThat(ran.exit()).isEqualTo(3);
  }

  @Test
  void aHungChildIsKilledWithWhatItStarted() throws Exception {
    Ran ran =
        Commands.run(arguments(Commands.child("redis history:hang " + folder.resolve("mark"))));

    assertThat(ran.err()).contains("history hung", LOG);
    assertThat(ran.exit()).isEqualTo(2);
    awaitGone();
  }

  @Test
  void aHungChildDoesNotOutliveACheckThatIsKilled() throws Exception {
    Path mark = folder.resolve("mark");
    Process check = Commands.inNewJvm(arguments(Commands.child("redis open:hang " + mark))).start();
    try {
      while (check.isAlive() && !(Files.exists(mark) && Files.readString(mark).endsWith("\n"))) {
        Thread.sleep(20);
      }
    } finally {
      check.destroyForcibly().waitFor();
    }

    awaitGone();
  }

  private void awaitGone() throws IOException {
    for (String pid : Files.readString(folder.resolve("mark")).strip().split(" ")) {
      ProcessHandle.of(Long.parseLong(pid)).ifPresent(Commands::awaitGone);
    }
  }
}
