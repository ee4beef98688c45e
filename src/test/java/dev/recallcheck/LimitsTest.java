package dev.recallcheck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.cli.Main;
import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.FileType;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The limits in docs/limits.md. In the files here, ' stands for ". */
@Timeout(300)
class LimitsTest {
  private static final int MB = 1 << 20;
  private static final String CONTRACT = "memory: conversation\n";
  private static final String CALL = "'op':'append','user':'u','session':'s','messages':[%s]";
  private static final String ENTRY = "{" + CALL + ",'outcome':'ok','start':0,'end':1}";
  private static final String METADATA = "{'role':'user','content':'a','metadata':{'a':[%s0]}}";

  @TempDir Path folder;

  private final List<String> commands = new ArrayList<>();
  private final List<String> expected = new ArrayList<>();

  /** Runs several commands, since a new JVM for each would take most of the test's time. */
  static final class Batch {
    private Batch() {}

    public static void main(String[] lines) {
      PrintWriter out = new PrintWriter(System.out, true, UTF_8);
      for (String line : lines) {
        out.println("exit " + Main.run(line.split("\t"), out, out) + "\f");
      }
    }
  }

  private void expect(String command, String text, String output) throws IOException {
    Path file = Files.writeString(folder.resolve("f" + commands.size()), text.replace('\'', '"'));
    commands.add(command.replace(' ', '\t').replace("FILE", file.toString()));
    expected.add(output);
  }

  private void contract(String text, String output) throws IOException {
    Path empty = Files.writeString(folder.resolve("empty"), "");
    expect("verify " + empty + " --model FILE", text, output);
  }

  private void report(String steps, String output) throws IOException {
    String sample =
        Files.readString(Path.of("src/test/resources/formats/v1/report-conversation.json"));
    String head = sample.substring(0, sample.indexOf("\"scenario\": ["));
    expect("known FILE", head + "'scenario':[" + steps + "]}", output);
  }

  private static String call(int step, int count, String message) {
    return "{'step':" + step + ",'count':" + count + "," + CALL.formatted(message) + "}";
  }

  private static String calls(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> call(i, 1, "'m'"))
        .collect(Collectors.joining(","));
  }

  private static String text(int length) {
    return "'" + "a".repeat(length) + "'";
  }

  private static String aliases(int count) {
    return CONTRACT + "addedKeys: [&a key" + ", *a".repeat(count) + "]";
  }

  private void assertOutputs(String heap, String exits) throws Exception {
    ProcessBuilder jvm = Commands.inNewJvm(commands.toArray(String[]::new));
    jvm.command().set(jvm.command().indexOf(Main.class.getName()), Batch.class.getName());
    jvm.command().addAll(1, List.of(heap, "-XX:+UseSerialGC"));
    String[] outputs = Commands.run(jvm.redirectErrorStream(true)).out().strip().split("\f");
    assertThat(outputs).hasSameSizeAs(commands);
    for (int i = 0; i < outputs.length; i++) {
      assertThat(outputs[i]).contains(expected.get(i)).matches("(?s).{1,500}exit " + exits);
    }
  }

  @Test
  void pastEachLimitAFileIsRefusedUnderASmallHeap() throws Exception {
    contract(CONTRACT + "#".repeat(MB), "larger than the limit of 1 MB");
    contract("memory: " + "[".repeat(200_000), "nested more than 100 deep");
    contract(CONTRACT + "addedKeys: [" + "a,".repeat(500_000) + "]", "more than 10,000 values");
    contract(aliases(51), "more than 50 aliases");
    contract(
        IntStream.range(0, 24)
            .mapToObj(i -> "k%d: &a%d [*a%d, *a%d]\n".formatted(i, i + 1, i, i))
            .collect(Collectors.joining("", "k: &a0 x\n", "")),
        "more than 10,000 values");
    report(call(1, 1, text(4 * MB)), "larger than the limit of 4 MB");
    report("[".repeat(MB), "nested more than 100 deep");
    report("{},".repeat(MB) + "0", "more than 250,000 values");
    report("{" + text(40_000) + ":[" + "[],".repeat(200_000) + "0]}", "unknown key");
    report(calls(10_001), "more than 10,000 steps");
    report(call(1, 60_000, "'a'") + "," + call(2, 40_001, "'b'"), "more than 100,000 messages");
    report(call(1, 100_000, text(MB)), "more than 16,000,000 characters");
    report("{'advance':'" + "1s".repeat(MB) + "!'}", "is not a duration");
    report(call(1, 1, "'a'").replace(":1,", ":'" + "1".repeat(MB) + "',"), "at most 100 digits");
    expect("verify FILE", ENTRY.formatted(text(17 * MB)), "longer than 16 million characters");
    expect("verify FILE", ENTRY.formatted(text(40 * MB)), "million characters");
    expect(
        "verify FILE",
        ENTRY.formatted((text(MB) + ",").repeat(40) + "'a'"),
        "an entry is longer than 16 million characters");
    expect("verify FILE", "[".repeat(MB), "nested more than 100 deep");
    expect("verify FILE", "{'a':[" + "0,".repeat(MB) + "0]}", "more than 1,000,000 values");
    expect("merge FILE", " ".repeat(16 * MB + 1), "larger than the limit of 16 MB");
    assertOutputs("-Xmx64m", "2");
  }

  /** 512 MB is the default heap of a machine with 2 GB. */
  @Test
  void justUnderEachLimitAFileIsRead() throws Exception {
    contract(CONTRACT + "# a comment\n".repeat(MB / 12 - 2), "inconclusive");
    contract(CONTRACT + "addedKeys: [" + "a,".repeat(9990) + "]", "inconclusive");
    contract(aliases(50), "inconclusive");
    report(call(1, 1, text(4 * MB - 1000)), "marked as known");
    report(call(1, 1, METADATA.formatted("{},".repeat(249_000))), "marked as known");
    report(
        call(1, 1, METADATA.formatted("[".repeat(90) + "]".repeat(90) + ",")), "marked as known");
    report(calls(10_000), "marked as known");
    report(call(1, 100_000, "'a'"), "marked as known");
    expect("verify FILE", ENTRY.formatted(text(16_000_000)), "inconclusive");
    expect(
        "verify FILE", ENTRY.formatted(METADATA.formatted("{},".repeat(999_000))), "inconclusive");
    assertOutputs("-Xmx512m", "[03]");
  }

  @Test
  void aTextFromAChildOrToTheEmbedderMayBeLongerThanAnEntryOfAHistory() {
    String json = text(19_000_000).replace('\'', '"');
    for (FileType type : List.of(FileType.ANSWER, FileType.REQUEST)) {
      assertThat(Documents.json(json, "", type).string().length()).isEqualTo(19_000_000);
    }
  }

  @Test
  void aHeapThatAnAnswerOrAFileFillsIsNobodysFailure() throws Exception {
    Path child =
        Files.writeString(
            folder.resolve("child.py"),
            """
            import json, sys
            for line in sys.stdin:
                call = json.loads(line)
                opens = call["op"] == "open"
                result = {"ops": ["append", "history"]} if opens else ["a" * 50_000_000]
                print(json.dumps({"call": call["call"], "result": result}), flush=True)
            """);
    commands.add("check\t--server\tnone\t--out\t" + folder + "\t--exec\tpython3 -S " + child);
    expected.add("ran out of memory");
    expect("merge FILE", "[" + "{},".repeat(999_000) + "0]", "ran out of memory");
    assertOutputs("-Xmx64m", "2");
  }

  private void assertNoVerdict(Adapter.Factory<ConversationMemory> layer, String cause) {
    assertThatThrownBy(RecallCheck.conversation(layer).seed(1).scenarios(50).reportsIn(folder)::run)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining(cause);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aHeapThatRunsOutInsideTheLayerIsNoFinding() {
    AtomicInteger calls = new AtomicInteger();
    assertNoVerdict(
        context ->
            new ListMemory(context) {
              @Override
              public List<Message> history(String user, String session) throws Exception {
                if (calls.incrementAndGet() > 20) {
                  throw new ExecutionException(new OutOfMemoryError("Java heap space"));
                }
                return super.history(user, session);
              }
            },
        "ran out of memory");
  }

  @Test
  void aFramePastTheGatesLimitIsNoFindingEvenIfTheLayerSwallowsTheError() {
    AtomicInteger calls = new AtomicInteger();
    assertNoVerdict(
        context ->
            new ListMemory(context) {
              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                if (calls.incrementAndGet() <= 10) {
                  super.append(user, session, messages);
                  return;
                }
                try (Socket gate = new Socket(context.host(), context.port())) {
                  gate.getOutputStream().write("*1\r\n$70000000\r\n".getBytes(UTF_8));
                  gate.getInputStream().readAllBytes();
                }
              }
            },
        "the layer sent a message of more than 64 MB, which is past the gate's limit");
  }
}
