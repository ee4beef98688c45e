package dev.recallcheck.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.Commands;
import dev.recallcheck.Commands.Ran;
import dev.recallcheck.internal.check.LongHistories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the histories here, ' stands for ". */
class VerifyTest {
  private static final String LOST = append("a", 0, 1) + append("b", 2, 3) + read("'a'", 4, 5);
  private static final String SOUND = append("a", 0, 1) + read("'a'", 2, 3);

  @TempDir Path folder;

  private static String line(String fields, Object start, Object end) {
    return "{'client':1,'user':'u',%s,'outcome':'ok','start':%s,'end':%s}\n"
        .formatted(fields, start, end);
  }

  private static String append(String text, Object start, Object end) {
    return line("'op':'append','session':'s','messages':['" + text + "']", start, end);
  }

  private static String read(String texts, Object start, Object end) {
    return line("'op':'history','session':'s','result':[" + texts + "]", start, end);
  }

  private static String ending(String outcome, String line) {
    return line.replace("'ok'", "'" + outcome + "'");
  }

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text.replace('\'', '"')).toString();
  }

  private Ran verify(String history, String... options) throws IOException {
    List<String> args = new ArrayList<>(List.of("verify", file("h.jsonl", history)));
    Collections.addAll(args, options);
    return Commands.run(args.toArray(String[]::new));
  }

  private int under(String contract, String history) throws IOException {
    return verify(history, "--model", file("m.yaml", contract), "--time-unit", "s").exit();
  }

  @Test
  void aFailureIsExplainedByTheLinesThatProveIt() throws IOException {
    Ran ran = verify(LOST);
    assertThat(ran.exit()).isEqualTo(1);
    assertThat(ran.out())
        .endsWith(
            """
            h.jsonl: fail, lost-write: "b" was acknowledged, and is missing
              line 2 (client 1, 2 to 3): append(u, s, "b")
              line 3 (client 1, 4 to 5): history(u, s) -> ["a"]
              No order explains line 3, whichever of the other writes took effect.
            """);
    assertThat(verify(LOST, "--json").out())
        .matches("\\{\"file\":\".*h.jsonl\",\"verdict\":\"fail\",\"millis\":[0-9.]+,.*\n")
        .contains("\"anomaly\":\"lost-write\"", "\"lines\":[2,3]");
  }

  @Test
  void everyFileGetsItsLineAndTheExitCodeIsTheFirstOfTwoOneThreeZero() throws IOException {
    List<String> args = new ArrayList<>(List.of("verify", "--json"));
    List<Integer> exits = new ArrayList<>();
    for (String history : List.of(SOUND, "", LOST, "{")) {
      args.add(2, file("h" + exits.size(), history));
      Ran ran = Commands.run(args.toArray(String[]::new));
      exits.add(ran.exit());
      assertThat(ran.out().lines()).hasSameSizeAs(exits);
    }
    assertThat(exits).containsExactly(0, 3, 1, 2);
  }

  @Test
  void aFailedCallHasNoEffectAndAnUnknownOneStaysOpenForEver() throws IOException {
    String later = read("", 2, 3) + read("'a'", 4, 5);
    assertThat(verify(ending("unknown", append("a", 0, 1)) + later).exit()).isZero();
    assertThat(verify(ending("failed", append("a", 0, 1)) + later).exit()).isEqualTo(1);
    assertThat(verify(ending("failed", append("b", 0, 1)) + SOUND).exit()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {
        "1700000000000000000, 1700000000000000001",
        "1700000000.000000001, 1700000000.000000002",
        "-1e-3, '0.5'",
        "'2025-01-31T10:30:00+01:00', '2025-01-31t09:30:00.000000001z'",
        "'2025-01-31 09:30:00', '2025-01-31 09:30:00.001'",
        "`'2025-01-31 09:30:00,250'`, `'2025-01-31 09:30:00,251'`",
        "'2025-01-31T09:30Z', '2025-01-31T10:30:00.001+01:00[Europe/Paris]'"
      })
  void equalTimesOverlapAndTheLeastDifferenceCounts(String early, String late) throws IOException {
    String write = append("a", early, early) + read("'a'", late, late);
    assertThat(verify(write + read("", early, early)).exit()).isZero();
    assertThat(verify(write + read("", late, late)).exit()).isEqualTo(1);
  }

  @Test
  void aFileGivesTheSameVerdictHoweverItWasSaved() throws IOException {
    String text = LOST.replace('\'', '"');
    List<String> backwards = new ArrayList<>(text.lines().toList());
    Collections.reverse(backwards);
    List<byte[]> forms =
        List.of(
            ("\ufeff" + text.replace("\n", "\r\n\r\n")).getBytes(UTF_8),
            text.getBytes(UTF_16),
            text.getBytes(UTF_16LE),
            ("[" + String.join(",", backwards) + "]").getBytes(UTF_8),
            text.replaceAll(":(\\d)", ":\"$1\"").getBytes(UTF_8),
            text.replace("\"op\":\"append", "\"OP\":\"Append")
                .replace("outcome\":\"ok", "Outcome\":\"OK")
                .getBytes(UTF_8));
    for (byte[] form : forms) {
      Ran ran = Commands.run("verify", Files.write(folder.resolve("h"), form).toString());
      assertThat(ran.out()).contains("lost-write: \"b\"");
    }
    assertThat(verify(append("a", 0, 1) + read("'a'", 2, 3).replace("'u'", "'U'")).out())
        .contains("leak");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'start':2|'strat':2|line 2: unknown key 'strat'; did you mean 'start'?",
        "'start':2|'start':2,'sesion':2|line 2: unknown key 'sesion'; did you mean 'session'?",
        "'start':2|'start':2,'expected':[]|line 2: unknown key 'expected'",
        "'start':2|'start':2,'Start':2|line 2: the key 'Start' is given twice",
        "'result':['a']|'result':[{'content':'a','rol':'x'}]|line 2: unknown key 'rol'; did you",
        "'result':['a'],|``|line 2: an ok history has no 'result'",
        "'append'|'apend'|line 1: 'apend' is not an operation; did you mean 'append'?",
        "'history'|'list'|line 2: 'list' is not an operation of conversation memory",
        "'end':3}|'end':3|not valid JSON: the file is cut off",
        "'end':3|'end':1|line 2: the call ends before it starts",
        "'end':3|'end':'3 pm'|line 2: end must be a number, or a date",
        "'end':3|'end':1e30|line 2: end is too large for a time",
        "'end':3|'end':'2025-01-31T09:30:00Z'|line 2: end is a date with a time zone, and the first",
        "'ok'|'done'|line 1: outcome must be one of ok, failed, unknown"
      })
  void aMistakeIsNamedWithItsLine(String right, String wrong, String message) throws IOException {
    Ran ran = verify(SOUND.replace(right, wrong));
    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.err()).contains(message.replace('\'', '"'));
  }

  @Test
  void theRecordersOwnKeysAreIgnoredWithOneWarning() throws IOException {
    String own = "{'traceId':{'a':1},'id':7,'env':'prod','ts':1,'clientId':'x','sessionId':2,";
    Ran ran = verify((SOUND + "{'outage':'kill','start':9}").replace("{", own));

    assertThat(ran.out()).isEqualTo(verify(SOUND).out());
    assertThat(ran.err()).hasLineCount(1).contains("not judged", "\"traceId\"", "\"env\"");
  }

  @Test
  void aKeyThatWasIgnoredOnOneLineIsStillASlipOnAnother() throws IOException {
    Ran ran = verify(SOUND.replace("{", "{'lst':1,"));

    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.err()).contains("line 2: unknown key \"lst\"; did you mean \"last\"?");
  }

  @Test
  void aMessageThatOnlyCallsToolsMayHaveNoContent() throws IOException {
    String call =
        "{'role':'assistant','content':null,'toolCalls':[{'id':'t','name':'f','arguments':'{}'}]}";
    String write = append("a", 0, 1).replace("['a']", "['a'," + call + "]");

    assertThat(verify(write + read("'a'," + call, 2, 3)).exit()).isZero();
    assertThat(verify(write + read("'a'", 2, 3)).exit()).isEqualTo(1);
    assertThat(verify(write + read("{'content':null}", 2, 3)).err())
        .contains("content has no value");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'op':'put','text':'tea'",
        "'op':'put','id':null,'text':'tea','result':'x1'",
        "'op':'putAll','records':[{'text':'tea'}]"
      })
  void aRecordNeedsNoIdWhereTheStoreChoosesIt(String put) throws IOException {
    String stores = "memory: long-term\nids: store";
    String puts = line(put, 0, 1) + line("'op':'put','text':'cats'", 2, 3);
    String list = "'op':'list','result':[{'id':'x1','text':'tea'}%s]";

    assertThat(under(stores, puts + line(list.formatted(",{'id':'x2','text':'cats'}"), 4, 5)))
        .isZero();
    assertThat(under(stores, puts + line(list.formatted(""), 4, 5))).isEqualTo(1);
    assertThat(under("memory: long-term", puts)).isEqualTo(2);
  }

  @Test
  void aLargerBudgetDecidesWhatTheUsualOneCannot() throws IOException {
    StringBuilder history = new StringBuilder();
    StringJoiner seen = new StringJoiner(",");
    for (int i = 0; i < 10; i++) {
      history.append(append("m" + i, 0, 1).repeat(2));
      seen.add("'m" + i + "'");
    }
    history.append(read(seen.toString(), 2, 3));

    assertThat(verify(history.toString()).out()).contains("inconclusive", "--budget 10");
    assertThat(verify(history.toString(), "--budget", "10").exit()).isEqualTo(1);
    assertThat(verify(SOUND, "--budget", "0").err()).contains("--budget must be from 1");
  }

  @Test
  void theFirstMistakeOfALongFileIsTheOneThatIsNamed() throws IOException {
    String sound = SOUND.repeat(2000);

    assertThat(verify(sound + append("a", 1, 0) + sound + "{").err())
        .contains("line 4001: the call ends before");
    assertThat(verify(sound + append("a", 1, 0) + "{").err())
        .contains("line 4001: the call ends before");
  }

  @Test
  void aHistoryThatFillsTheHeapIsRefusedAndTheNextIsStillChecked() throws Exception {
    ProcessBuilder small =
        Commands.inNewJvm("verify", file("long", SOUND.repeat(150_000)), file("short", SOUND));
    small.command().add(1, "-Xmx32m");
    Ran ran = Commands.run(small);

    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.err()).contains("long does not fit in memory").hasLineCount(1);
    assertThat(ran.out()).contains("short: pass");
  }

  @Test
  void anotherUsersWriteThatTimedOutLongAgoExcusesNoLoss() throws IOException {
    String ttl = "memory: long-term\nttl: 1h\nrefreshOn: [write]";
    String history =
        ending("unknown", line("'op':'put','id':'q','text':'old'", 0, 1)).replace("'u'", "'v'")
            + line("'op':'put','id':'r','text':'tea'", 5400, 5400)
            + line("'op':'get','id':'r','result':{'id':'r','text':'tea'}", 5401, 5401)
            + line("'op':'get','id':'r','result':null", 5403, 5403);

    assertThat(verify(history, "--model", file("m.yaml", ttl), "--time-unit", "s").out())
        .contains("lost-write");
  }

  @Test
  void aFileFromALaterVersionIsRefused() throws IOException {
    assertThat(verify("{'format':'recallcheck-history','version':2}").err()).contains("upgrade it");
  }

  @Test
  void aHistoryThatProvesNothingOrIsTooHardIsInconclusive() throws IOException {
    assertThat(verify("[]").exit()).isEqualTo(3);
    assertThat(verify(read("", 0, 1) + append("a", 2, 3)).out())
        .contains("inconclusive, no read returned written data");
    Path hard = LongHistories.write(LongHistories.tooHard(), folder.resolve("hard"));
    assertThat(Commands.run("verify", hard.toString()).out()).contains("inconclusive", "budget");
  }

  @Test
  void aRecordedSearchIsHeldOnlyToWhatAnyEmbedderGives() throws IOException {
    String puts =
        line("'op':'put','id':'a','text':'tea'", 0, 1)
            + line("'op':'put','id':'b','text':'cats'", 2, 3);
    String search =
        "'op':'search','query':'tea','result':[{'id':'b','text':'cats','score':9}],'k':";
    assertThat(verify(puts + line(search + 1, 4, 5)).exit()).isZero();
    assertThat(verify(puts + line(search + 2, 4, 5)).exit()).isEqualTo(1);
    assertThat(under("memory: long-term\nthreshold: 0.9", puts + line(search + 2, 4, 5))).isZero();
    String deleted = puts + line("'op':'delete','id':'b'", 4, 5) + line(search + 1, 6, 7);
    assertThat(verify(deleted).out()).contains("resurrection");
  }

  @Test
  void aTtlIsJudgedByTheTimesAndNeedsTheirUnit() throws IOException {
    String ttl = "memory: conversation\nttl: 1m\nrefreshOn: [write]";
    assertThat(under(ttl, SOUND + read("", 70, 71))).isZero();
    assertThat(under(ttl, SOUND + read("", 50, 51))).isEqualTo(1);
    assertThat(under(ttl, SOUND + read("'a'", 70, 71))).isEqualTo(1);
    assertThat(verify(SOUND, "--model", file("m.yaml", ttl)).err()).contains("give --time-unit");
  }

  @Test
  void aTtlMayHaveBegunAtAnyTimeDuringASlowOrUnknownWrite() throws IOException {
    String ttl = "memory: conversation\nttl: 1m\nrefreshOn: [write]";
    String slow = append("a", 0, 40) + read("'a'", 41, 42);
    assertThat(under(ttl, slow + read("", 62, 63))).isZero();
    assertThat(under(ttl, slow + read("'a'", 98, 99))).isZero();
    assertThat(
            under(ttl, ending("unknown", append("a", 0, 1)) + read("'a'", 2, 3) + read("", 70, 71)))
        .isZero();
  }

  @Test
  void aWriteThatTimedOutMustExpireOnceAReadHasShownIt() throws IOException {
    String ttl = "memory: conversation\nttl: 1m\nrefreshOn: [write]";
    String timedOut = ending("unknown", append("a", 0, 1));

    assertThat(under(ttl, timedOut + read("'a'", 2, 3) + read("'a'", 70, 71))).isEqualTo(1);
    assertThat(under(ttl, timedOut + read("'a'", 50, 51) + read("'a'", 100, 101))).isZero();
    assertThat(under(ttl, timedOut + timedOut + read("'a'", 2, 3) + read("'a'", 70, 71))).isZero();
  }

  @Test
  void aDeadlineIsJudgedByTheTimes() throws IOException {
    String eventual = "memory: conversation\nconsistency: eventual\ndeadline: 5s";
    assertThat(under(eventual, SOUND + read("", 5, 6))).isZero();
    assertThat(under(eventual, SOUND + read("", 8, 9))).isEqualTo(1);
  }

  @Test
  void aConflictNeedsTheKeyAndAnotherWriter() throws IOException {
    String allowed = "memory: conversation\nconflicts: true";
    String rest = ending("conflict", append("b", 2, 5)) + read("'a'", 6, 7);
    assertThat(under(allowed, append("a", 0, 3) + rest)).isZero();
    assertThat(under("memory: conversation", append("a", 0, 3) + rest)).isEqualTo(1);
    assertThat(under(allowed, ending("conflict", append("b", 0, 1)) + append("a", 2, 3)))
        .isEqualTo(1);
  }

  @Test
  void callsThatOverlapAgainstTheContractAreNoFailure() throws IOException {
    String alone = "memory: conversation\nconcurrentCalls: false";
    assertThat(under(alone, LOST)).isEqualTo(1);
    assertThat(under(alone, append("a", 0, 3) + append("b", 1, 2) + read("'a'", 4, 5)))
        .isEqualTo(3);
  }
}
