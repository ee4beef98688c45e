package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.ConflictException;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** Whole checks of layers that refuse a writer. */
class ConflictingLayersTest {
  private static final String ALLOWED = "{memory: conversation, conflicts: true}";
  private static final String TOOK_EFFECT = "corruption: a write took effect, although";

  @TempDir Path reports;

  /** Refuses an append if the conversation changes under it. */
  private static class Optimistic extends ListMemory {
    Optimistic(Context context) {
      super(context);
    }

    @Override
    public void append(String user, String session, List<Message> messages) throws Exception {
      try (Jedis redis = connect()) {
        redis.watch(key(user, session));
        Transaction transaction = redis.multi();
        messages.forEach(message -> transaction.rpush(key(user, session), message.content()));
        if (transaction.exec() == null) {
          throw new ConflictException("the conversation has changed");
        }
      }
    }
  }

  private Check<?> check(Adapter.Factory<ConversationMemory> layer) {
    return RecallCheck.conversation(layer).on(Server.redis()).seed(1).reportsIn(reports);
  }

  @Test
  void aLayerThatRefusesTheLoserOfARacePassesWithEvidenceOfThat() {
    Result result = check(Optimistic::new).contractText(ALLOWED).scenarios(60).run();

    assertThat(result.holds()).as("%s", result).isTrue();
    assertThat(result.evidence().get("conflicts")).isPositive();
  }

  @Test
  void withoutTheKeyItsRefusalIsAFindingThatSuggestsTheKey() {
    assertThat(Expect.finding(check(Optimistic::new)).toString())
        .startsWith("error: append was refused as a conflict, which the contract does not allow")
        .contains("-> conflict", "conflicts: true");
  }

  @Test
  void aLayerThatRefusesEveryWriteFails() {
    Check<?> check =
        check(
            context ->
                new ListMemory(context) {
                  @Override
                  public void append(String user, String session, List<Message> messages) {
                    throw new ConflictException("busy");
                  }
                });

    assertThat(Expect.finding(check.contractText(ALLOWED)).toString())
        .startsWith("error: append was refused as a conflict, although no other")
        .doesNotContain("If this is intended");
  }

  @Test
  void aChildRefusesWithNothingButTheFlag() {
    Check<?> check = RecallCheck.exec(Commands.child("redis conflict")).seed(1).reportsIn(reports);

    assertThat(Expect.finding(check.contractText(ALLOWED)).toString())
        .startsWith("error: clear was refused as a conflict, although no other");
  }

  @Test
  void aLostReplyThatIsAnsweredAsAConflictIsAFinding() {
    Check<?> check =
        check(
            context ->
                new ListMemory(context) {
                  @Override
                  public void append(String user, String session, List<Message> messages)
                      throws Exception {
                    try {
                      super.append(user, session, messages);
                    } catch (JedisConnectionException e) {
                      throw new ConflictException(e);
                    }
                  }
                });

    assertThat(Expect.finding(check.contractText(ALLOWED).faults("drop-reply")).toString())
        .startsWith(TOOK_EFFECT);
  }
}
