package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.Commands.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Deadlines in recorded histories. Times are in seconds, and ' stands for ". */
class VerifyExpiryTest {
  private static final String CHAT = "memory: conversation, refreshOn: [write], ";

  @TempDir Path folder;

  private static String line(String user, String fields, double time) {
    return "{'user':'%s',%s,'outcome':'ok','start':%s,'end':%s}\n"
        .formatted(user, fields, time, time + 0.001);
  }

  private static String append(String text, double time) {
    return line("u", "'op':'append','session':'s','messages':['" + text + "']", time);
  }

  private static String read(String texts, double time) {
    return line("u", "'op':'history','session':'s','result':[" + texts + "]", time);
  }

  private static String timedOut(String line) {
    return line.replace("'ok'", "'unknown'");
  }

  private String verify(String contract, String history) throws IOException {
    Files.writeString(folder.resolve("m.yaml"), "{" + contract + "}");
    Files.writeString(folder.resolve("h.jsonl"), history.replace('\'', '"'));
    Ran ran = Commands.runIn(folder, "verify DIR/h.jsonl --model DIR/m.yaml --time-unit s");
    return ran.out() + ran.err();
  }

  @ParameterizedTest
  @ValueSource(strings = {"v", "u"})
  void aPutThatTimedOutLongAgoExcusesNoLaterLoss(String whose) throws IOException {
    String history =
        timedOut(line(whose, "'op':'put','id':'q','text':'old'", 0))
            + line("u", "'op':'put','id':'r','text':'new'", 5400)
            + line("u", "'op':'get','id':'r','result':{'id':'r','text':'new'}", 5401)
            + line("u", "'op':'get','id':'r','result':null", 5403);

    assertThat(verify("memory: long-term, ttl: 1h, refreshOn: [write]", history))
        .contains("fail, lost-write");
  }

  @Test
  void anAppendThatTimedOutOrWasSlowLongAgoExcusesNoLaterLossInItsConversation()
      throws IOException {
    String loss = append("b", 9000) + read("'b'", 9001) + read("", 9003);
    String slow = append("a", 0).replace("'end':0.001", "'end':4000");

    assertThat(verify(CHAT + "ttl: 1h", timedOut(append("a", 0)) + loss))
        .contains("fail, lost-write");
    assertThat(verify(CHAT + "ttl: 1h", slow + loss)).contains("fail, lost-write");
  }

  @ParameterizedTest
  @CsvSource({"10.2, 10.9, fail", "10.9, 11.0, pass", "10.2, 11.1, pass"})
  void aLifeOfOneSecondMayBeRoundedDownOnlyToAWholeSecond(
      double written, double gone, String verdict) throws IOException {
    String history = append("a", written) + read("'a'", written + 0.01) + read("", gone);

    assertThat(verify(CHAT + "ttl: 1s", history)).contains(": " + verdict);
  }

  @ParameterizedTest
  @CsvSource({"3538, '', fail", "3541, '', pass", "3660, m, pass", "3662, m, fail"})
  void theSlackWidensADeadlineOnBothSides(double time, String seen, String verdict)
      throws IOException {
    String history = append("m", 0) + read("'m'", 1) + read(seen.replace("m", "'m'"), time);

    assertThat(verify(CHAT + "ttl: 1h, ttlSlack: 1m", history)).contains(": " + verdict);
  }

  @Test
  void aSlackThatWouldAllowAnyLossIsRefused() throws IOException {
    assertThat(verify(CHAT + "ttl: 1m, ttlSlack: 1m", append("a", 0)))
        .contains("ttlSlack must be less than the ttl");
  }

  @Test
  void aReadThatMayLagWithoutLimitMayNotShowWhatHasExpired() throws IOException {
    String contract = CHAT + "ttl: 1m, consistency: read-your-writes";

    assertThat(verify(contract, append("a", 0) + read("'a'", 70))).contains("fail, missed-expiry");
    assertThat(verify(contract, append("a", 0) + append("b", 70) + read("'a'", 71)))
        .contains("fail, missed-expiry");
    assertThat(verify(contract, append("a", 0) + append("b", 50) + read("'a'", 70)))
        .contains(": pass");
  }
}
