package dev.recallcheck.internal.triage;

import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.struck;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.ListMemory;
import dev.recallcheck.RecallCheck;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step.Strike;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** A bug that needs a fault on a request, and another on its retry. */
class SeveralFaultsTest {
  @TempDir Path reports;

  /** Sends a write once more if it fails. */
  private static final class Retrying extends ListMemory {
    private final int requestsBeforeEachTry;
    private final boolean swallows;

    Retrying(Context context, int requestsBeforeEachTry, boolean swallows) {
      super(context);
      this.requestsBeforeEachTry = requestsBeforeEachTry;
      this.swallows = swallows;
    }

    @Override
    public void append(String user, String session, List<Message> messages) throws Exception {
      for (int tries = 1; tries <= 2; tries++) {
        count();
        try {
          super.append(user, session, messages);
          return;
        } catch (JedisException e) {
          if (tries == 2 && !swallows) {
            throw e;
          }
        }
      }
    }

    private void count() {
      for (int i = 0; i < requestsBeforeEachTry; i++) {
        try (Jedis redis = connect()) {
          redis.incr("tries");
        }
      }
    }
  }

  private ReportedFinding finding() {
    Strike fourTimes =
        new Strike(Fault.REFUSE, 1)
            .followedBy(new Strike(Fault.DROP_REQUEST, 2))
            .followedBy(new Strike(Fault.REFUSE, 3))
            .followedBy(new Strike(Fault.DROP_REPLY, 5));
    Scenario start =
        scenario(
            struck(append(1), Fault.REFUSE, 1),
            history(2),
            append(3).withStrike(fourTimes),
            append(4));
    return ByTriage.finding(context -> new Retrying(context, 0, true), start, reports);
  }

  private void assertFixed(Path report, int requestsBeforeEachTry, boolean swallows) {
    RecallCheck.conversation(context -> new Retrying(context, requestsBeforeEachTry, swallows))
        .assertFixed(report);
  }

  @Test
  void aWriteThatIsLostWithItsRetryShrinksToBothFaultsAndIsExplained() throws IOException {
    ReportedFinding finding = finding();

    Scenario shrunk = finding.report().scenario();
    assertThat(shrunk.operations()).isEqualTo(scenario(append(1), history(2)).operations());
    assertThat(shrunk.invokes().get(0).strikes()).map(Strike::request).containsExactly(1, 2);
    assertThat(finding.report().steps()).isEqualTo(4);
    assertThat(finding.report().reproduced()).isEqualTo(finding.report().replays());
    String page = Files.readString(Path.of(finding.file().toString().replace(".json", ".html")));
    for (String shown : List.of(finding.text(), page)) {
      assertThat(shown)
          .contains("lost-write", "the server refuses that request", "that request is dropped")
          .contains("RPUSH failed 2 times and was not sent again");
    }
  }

  @Test
  void itsReportFailsUntilTheBugIsFixedThoughTheLayerGainsRequests() {
    Path report = finding().file();

    for (int gained : List.of(0, 1)) {
      assertThatThrownBy(() -> assertFixed(report, gained, true))
          .isInstanceOf(AssertionError.class)
          .hasMessageContaining("lost-write");
      assertFixed(report, gained, false);
    }
  }
}
