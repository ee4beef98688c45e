package dev.recallcheck.internal.triage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.ListMemory;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.judge.FailedRun;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Engines;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** What becomes of a failure that is close to a known case. */
class BesideKnownCasesTest {
  private static final Caller ALICE = new Caller("alice", "s1", null);

  @TempDir Path reports;

  /** Pushes the messages one by one, and sets the expiry last. */
  private static final class InParts extends ListMemory {
    InParts(Context context) {
      super(context);
    }

    @Override
    public void append(String user, String session, List<Message> messages) {
      if (messages.size() > 2) {
        throw new IllegalStateException("too many");
      }
      try (Jedis redis = connect()) {
        messages.forEach(message -> redis.rpush(key(user, session), message.content()));
        redis.expire(key(user, session), 3600);
      }
    }
  }

  private static Engine start() {
    return Engines.onRedis(
        InParts::new,
        Contracts.parse("{memory: conversation, ttl: 1h, refreshOn: [write]}", "test"));
  }

  private static Step.Invoke append(String... texts) {
    return new Step.Invoke(
        1, 0, Operations.append(ALICE, Stream.of(texts).map(Message::of).toList()));
  }

  private Triage knowing(Engine engine, Step step) {
    Report report =
        ByTriage.finding(engine, ByTriage.triage(engine, reports), new Scenario(List.of(step)))
            .report();
    Triage triage = ByTriage.triage(engine, reports);
    triage.addKnown(report, ByTriage.failed(engine, report.scenario()));
    return triage;
  }

  @Test
  void aGraverFailureIsReportedAsItselfSoThatItCanBeMarkedToo() {
    Step torn = append("m1", "m2").withStrike(new Step.Strike(Fault.DROP_REPLY, 1));
    Scenario neverExpires = new Scenario(List.of(torn, new Step.Advance(Duration.ofHours(2))));

    try (Engine engine = start()) {
      Report report = ByTriage.finding(engine, knowing(engine, torn), neverExpires).report();

      assertThat(report.scenario().movesClock()).isTrue();
    }
  }

  @Test
  void aTextThatIsRepeatedWithoutNeedMakesNoOtherCase() {
    try (Engine engine = start()) {
      FailedRun repeating =
          ByTriage.failed(engine, new Scenario(List.of(append("m1", "m2", "m2"))));

      assertThat(knowing(engine, append("m1", "m2", "m3")).isKnown(repeating)).isTrue();
    }
  }
}
