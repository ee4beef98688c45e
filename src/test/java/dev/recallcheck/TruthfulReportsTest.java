package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.HeapLayers.Chat;
import dev.recallcheck.HeapLayers.Records;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.WordEmbedder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** A finding names what happened, and shows every call that had a part in it. */
class TruthfulReportsTest {
  @TempDir Path reports;

  private String finding(Check<?> check) {
    return Expect.finding(check.seed(1).scenarios(600).reportsIn(reports)).toString();
  }

  private String inProcess(Check<?> check) {
    return finding(check.on(Server.none()).faults());
  }

  /** What the check says of an append, and then of these steps. */
  private String replayed(Check<?> check, String steps) throws IOException {
    String json =
        """
        {"format":"recallcheck-report","version":1,"check":"c","server":"redis","persistent":true,
         "topology":"replicas","contract":{"memory":"conversation"},"anomaly":"lost-write",
         "summary":"s","steps":3,"replays":10,"reproduced":10,
         "origin":{"seed":1,"scenario":1,"steps":3},
         "scenario":[{"step":1,"op":"append",WHO,"messages":["m1"]},%s]}"""
            .formatted(steps.replace('\'', '"'))
            .replace("WHO", "\"user\":\"alice\",\"session\":\"s1\"");
    Path report = Files.writeString(reports.resolve("lost-write-0000.json"), json);
    Throwable failure = Assertions.catchThrowable(() -> check.assertFixed(report));
    assertThat(failure).isInstanceOf(AssertionError.class);
    return failure.getMessage();
  }

  /** Deletes a conversation that it could not read. */
  private static final class Wiping extends ListMemory {
    Wiping(Context context) {
      super(context);
    }

    @Override
    public List<Message> history(String user, String session) throws Exception {
      try {
        return super.history(user, session);
      } catch (JedisException e) {
        try (Jedis redis = connect()) {
          redis.del(key(user, session));
        }
        throw e;
      }
    }
  }

  /** Answers a read that failed with no messages. */
  private static final class Swallowing extends ListMemory {
    private final Jedis reader = connect();

    Swallowing(Context context) {
      super(context);
    }

    @Override
    public List<Message> history(String user, String session) {
      try {
        return reader.lrange(key(user, session), 0, -1).stream().map(Message::of).toList();
      } catch (JedisException e) {
        return List.of();
      }
    }

    @Override
    public void close() {
      reader.close();
    }
  }

  @ParameterizedTest
  @CsvSource({"false, is reset", "true, is closed"})
  void aReadThatFailedIsShownApartFromItsRepeatWithHowItsConnectionEnded(
      boolean orderly, String ending) throws IOException {
    String read = "{'step':2,'op':'history',WHO,'fault':'drop-reply','request':1,'orderly':%s}";
    assertThat(replayed(RecallCheck.conversation(Wiping::new), read.formatted(orderly)))
        .containsSubsequence(
            "history(alice, s1)", ending, "DEL ", "-> unknown", "history(alice, s1)", "-> []");
  }

  @Test
  void aClosingReadIsShownIfTheWrongAnswerNeedsIt() {
    Check<?> check =
        RecallCheck.conversation(
            context ->
                new Chat() {
                  @Override
                  public synchronized List<Message> history(String user, String session) {
                    List<Message> all = super.history(user, session);
                    held(user, session).clear();
                    return all;
                  }

                  @Override
                  public synchronized List<Message> history(String user, String session, int n) {
                    List<Message> all = super.history(user, session);
                    return all.subList(Math.max(0, all.size() - n), all.size());
                  }
                });
    assertThat(inProcess(check))
        .containsSubsequence("append(", "history(alice, s1)", "-> [\"m1\"]", "history(", "-> []");
  }

  @Test
  void aReadThatTakesTheOldestMessagesReadsTheWrongPart() {
    Check<?> check =
        RecallCheck.conversation(
            context ->
                new Chat() {
                  @Override
                  public List<Message> history(String user, String session, int last) {
                    return history(user, session).stream().limit(last).toList();
                  }
                });
    assertThat(inProcess(check)).startsWith("wrong-part").containsOnlyOnce("history(");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'step':2,'op':'history',WHO,'fault':'refuse','request':1}       | its LRANGE failed
          {'step':2,'op':'history',WHO,'fault':'drop-reply','request':1}   | its LRANGE failed
          {'step':2,'op':'history',WHO},{'fault':'restart'}                | none of its requests
          """)
  void aReadThatSwallowsItsFailureIsNamedAsTheCause(String steps, String seen) throws IOException {
    assertThat(replayed(RecallCheck.conversation(Swallowing::new), steps))
        .containsPattern("Likely cause: history swallow.*" + seen);
  }

  @Test
  void aRecordThatItsMetadataHandsToAnotherUserIsALeak() {
    Check<?> check =
        RecallCheck.longTerm(
            context ->
                new Records(context.embedder()) {
                  @Override
                  public synchronized String put(Caller caller, MemoryRecord record) {
                    Object owner = record.metadata().getOrDefault("user_id", caller.user());
                    held(String.valueOf(owner)).put(record.id(), record);
                    return record.id();
                  }
                });
    assertThat(inProcess(check)).startsWith("leak").contains("user_id");
  }

  @Test
  void aLayerWithAnEmbedderOfItsOwnIsToldToUseOurs() {
    Check<?> own =
        RecallCheck.longTerm(
            context ->
                new Records(context.embedder()) {
                  @Override
                  float[] embed(String text) {
                    return WordEmbedder.FIRST.embed("own " + text);
                  }
                });
    assertThat(inProcess(own)).contains("never asked RecallCheck's embedder", "context");
    Check<?> ours =
        RecallCheck.longTerm(
            context ->
                new Records(context.embedder()) {
                  @Override
                  float[] embed(String text) {
                    return super.embed("own " + text);
                  }
                });
    assertThat(inProcess(ours)).startsWith("wrong-search").doesNotContain("never asked");
  }

  @Test
  void aLayerMustClearWhatItAgreedToStore() {
    Check<?> check =
        RecallCheck.conversation(
            context ->
                new Chat() {
                  @Override
                  public synchronized void clear(String user, String session) {
                    if (session.contains("*")) {
                      throw new IllegalArgumentException("no patterns");
                    }
                    held(user, session).clear();
                  }
                });
    assertThat(inProcess(check)).startsWith("error: clear refused");
  }

  @Test
  void aPutMustAnswerTheIdThatItWasGiven() {
    Check<?> check =
        RecallCheck.longTerm(
            context ->
                new Records(context.embedder()) {
                  @Override
                  public String put(Caller caller, MemoryRecord record) {
                    return super.put(caller, record).toUpperCase(Locale.ROOT);
                  }
                });
    assertThat(inProcess(check)).startsWith("corruption: put answered").containsPattern("-> \"R");
  }
}
