package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** A saved report fails while its bug is there, whatever else has changed. */
class SavedReportsTest {
  private static final String APPEND =
      "{'step':%d,'client':%d,'op':'append','user':'alice','session':'s1','messages':['m%1$d']%s}";
  private static final String READ = "{'step':9,'op':'history','user':'alice','session':'s1'}";
  private static final String PLAIN = APPEND.formatted(1, 0, "") + "," + READ;

  @TempDir Path reports;
  private final AtomicInteger appends = new AtomicInteger();

  private interface Write {
    void to(Jedis redis, String key, String[] texts);
  }

  private static final Write CORRECT = Jedis::rpush;

  private static final Write SWALLOWS =
      (redis, key, texts) -> {
        try {
          redis.rpush(key, texts);
        } catch (JedisException swallowed) {
          // This is the bug.
        }
      };

  private static final Write OVERWRITES =
      (redis, key, texts) -> {
        List<String> all = new ArrayList<>(redis.lrange(key, 0, -1));
        all.addAll(List.of(texts));
        redis.eval(
            "redis.call('DEL', KEYS[1]) redis.call('RPUSH', KEYS[1], unpack(ARGV))",
            List.of(key),
            all);
      };

  private static void release(Jedis redis) {
    try {
      redis.close();
    } catch (JedisException ignored) {
      // A broken connection is closed even so.
    }
  }

  private static Write losing(BooleanSupplier now) {
    return (redis, key, texts) -> redis.rpush(now.getAsBoolean() ? "elsewhere" : key, texts);
  }

  /** A check of a layer that makes some other requests before it writes. */
  private Check<?> check(int requestsBefore, Write write) {
    return RecallCheck.conversation(context -> layer(context, requestsBefore, write))
        .named("saved")
        .faults()
        .seed(1)
        .scenarios(1)
        .reportsIn(reports);
  }

  private ListMemory layer(Context context, int requestsBefore, Write write) {
    return new ListMemory(context) {
      @Override
      public void append(String user, String session, List<Message> messages) {
        appends.incrementAndGet();
        Jedis redis = connect();
        try {
          for (int i = 0; i < requestsBefore; i++) {
            redis.incr("appends");
          }
          write.to(
              redis,
              key(user, session),
              messages.stream().map(Message::content).toArray(String[]::new));
        } finally {
          release(redis);
        }
      }
    };
  }

  private Path report(String steps, int reproduced, int replays) throws IOException {
    String json =
        """
        {'format':'recallcheck-report','version':1,'check':'saved','server':'redis',
         'persistent':true,'topology':'replicas','contract':{'memory':'conversation'},
         'anomaly':'lost-write','summary':'lost','steps':3,'replays':%d,'reproduced':%d,
         'origin':{'seed':1,'scenario':1,'steps':3},'scenario':[%s]}"""
            .formatted(replays, reproduced, steps);
    return Files.writeString(reports.resolve("lost-write-0000.json"), json.replace('\'', '"'));
  }

  private Path faultAt(int request) throws IOException {
    String fault = ",'fault':'drop-request','request':" + request;
    return report(APPEND.formatted(1, 0, fault) + "," + READ, 10, 10);
  }

  private static void assertRed(Check<?> check, Path report) {
    assertThatThrownBy(() -> check.assertFixed(report))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("lost-write");
  }

  @Test
  void aSavedFaultFindsItsRequestAfterTheLayerHasGainedOrLostOne() throws IOException {
    assertRed(check(1, SWALLOWS), faultAt(1));
    assertRed(check(0, SWALLOWS), faultAt(2));
    check(2, CORRECT).assertFixed(faultAt(1));
  }

  @Test
  void aSavedScheduleFindsItsRaceAfterTheLayerHasGainedRequests() throws IOException {
    String calls = APPEND.formatted(1, 0, "") + "," + APPEND.formatted(2, 1, "");
    Path race =
        report("{'race':'gated','schedule':[1,2,2,1],'calls':[" + calls + "]}," + READ, 10, 10);

    assertRed(check(3, OVERWRITES), race);
    check(2, CORRECT).assertFixed(race);
  }

  @Test
  void aCheckAimsItsSavedAndItsKnownReportsAnew() throws IOException {
    Path report = faultAt(1);
    assertThat(check(1, SWALLOWS).run().findings())
        .extracting(finding -> finding.report().orElseThrow())
        .containsExactly(report);

    Commands.run("known", report.toString());
    Result result = check(1, SWALLOWS).faults("drop-request", "refuse").scenarios(30).run();
    assertThat(result.toString()).startsWith("pass").contains("known: lost-write");
  }

  @Test
  void aFaultThatHasNoRequestToHitIsNoPass() throws IOException {
    String read = READ.replace("}", ",'fault':'drop-reply','request':1}");
    Path report = report(read, 10, 10);
    Check<?> cached =
        RecallCheck.conversation(
            context ->
                new ListMemory(context) {
                  @Override
                  public List<Message> history(String user, String session) throws Exception {
                    return user.equals("alice") ? List.of() : super.history(user, session);
                  }
                });

    assertThatThrownBy(() -> cached.assertFixed(report)).hasMessageContaining("no longer makes");
  }

  @Test
  void aReportThatWasNotReplayedIsNamed() throws IOException {
    faultAt(1);

    assertThat(check(0, CORRECT).named("renamed").run().toString())
        .contains("lost-write-0000.json (not replayed: saved for the check \"saved\")");
  }

  @Test
  void aFailureByChanceGetsRunsEnoughOrIsNotCalledFixed() throws IOException {
    assertRed(check(0, losing(() -> appends.get() == 100)), report(PLAIN, 5, 50));

    Path never = report(PLAIN, 0, 50);
    assertThatThrownBy(() -> check(0, CORRECT).assertFixed(never))
        .hasMessageContainingAll("inconclusive", "cannot tell");
  }

  @Test
  void aRegressionTestEndsAtItsFirstFailure() throws IOException {
    check(0, CORRECT).open().close();
    int probing = appends.getAndSet(0);

    assertRed(check(0, losing(() -> appends.get() > probing)), report(PLAIN, 10, 10));
    assertThat(appends).hasValue(probing + 1);
  }

  @Test
  void aRunThatIsIllegalAlreadyDoesNotWaitForTheDeadline() throws IOException {
    Path report = report(PLAIN.replace("alice", "zed"), 10, 10);
    AtomicInteger reads = new AtomicInteger();
    Check<?> check =
        answeringZed(List.of(Message.of("what nobody wrote")), reads)
            .contractText("{memory: conversation, consistency: eventual, deadline: 5s}");

    assertThatThrownBy(() -> check.assertFixed(report)).hasMessageContaining("corruption");
    assertThat(reads).as("the report's own read, and the closing one").hasValue(2);
  }

  /** A check of a layer that always gives one user the same answer, and counts these reads. */
  private Check<?> answeringZed(List<Message> answer, AtomicInteger reads) {
    return RecallCheck.conversation(
        context ->
            new ListMemory(context) {
              @Override
              public List<Message> history(String user, String session) throws Exception {
                reads.addAndGet(user.equals("zed") ? 1 : 0);
                return user.equals("zed") ? answer : super.history(user, session);
              }
            });
  }

  @Test
  void aKnownLossIsReplayedOnceAndNotWaitedFor() throws IOException {
    Commands.run("known", report(PLAIN.replace("alice", "zed"), 10, 10).toString());
    AtomicInteger reads = new AtomicInteger();
    Result result =
        answeringZed(List.of(), reads).named("saved").seed(1).scenarios(5).reportsIn(reports).run();

    assertThat(result.toString()).contains("known: lost-write");
    assertThat(reads).as("the report's own read, and the closing one").hasValue(2);
  }
}
