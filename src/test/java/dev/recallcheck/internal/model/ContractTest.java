package dev.recallcheck.internal.model;

import static dev.recallcheck.internal.model.Calls.chat;
import static dev.recallcheck.internal.model.Calls.longTerm;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import org.junit.jupiter.api.Test;

/** What follows from a contract without any history. */
class ContractTest {
  @Test
  void aScopeLeavesOutWhatRecordsAreSharedAcross() {
    Caller caller = new Caller("alice", "s1", "a1");

    assertThat(chat().scope(caller)).isEqualTo(caller);
    assertThat(longTerm("sharedAcross: [sessions]").scope(caller))
        .isEqualTo(new Caller("alice", null, "a1"));
    assertThat(longTerm("sharedAcross: [agents]").scope(caller))
        .isEqualTo(new Caller("alice", "s1", null));
  }

  @Test
  void theConsistencyOfHistoryHoldsForTheLastFewToo() {
    Contract lax = chat("window: 3", "consistency: {history: eventual}", "deadline: 1s");

    assertThat(lax.visibility().of(ConversationOperation.LAST))
        .isEqualTo(Contract.Consistency.EVENTUAL);
    assertThat(lax.linearizable().visibility().of(ConversationOperation.LAST))
        .isEqualTo(Contract.Consistency.LINEARIZABLE);
    assertThat(lax.linearizable().limit()).contains(3);
  }
}
