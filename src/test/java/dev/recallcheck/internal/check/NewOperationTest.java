package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.NewOperations.DROP_OLDEST;
import static dev.recallcheck.internal.check.NewOperations.KEEP_ONLY;
import static dev.recallcheck.internal.check.NewOperations.SHOUT;
import static dev.recallcheck.internal.check.Script.chat;
import static dev.recallcheck.internal.check.Script.records;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Calls;
import dev.recallcheck.internal.model.Contract;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The faster ways step aside for what they do not know, and the plain model decides. */
class NewOperationTest {
  private static final MemoryRecord A = new MemoryRecord("a", "m1");
  private static final MemoryRecord B = new MemoryRecord("b", "m2");

  @Test
  void aNewOperationOnAConversationHasTheEffectThatItDeclares() {
    dropOldest(chat().append("m1", "m2"), "m1").history("m2").assertLegal();
    dropOldest(chat().append("m1", "m2"), "m1").history("m1", "m2").assertIllegal();
    dropOldest(chat().append("m1", "m2"), "m2").assertIllegal();
  }

  @Test
  void aNewOperationMayLeaveTextsThatNoCallWrote() {
    chat().append("m1").call(SHOUT::by, Answer.DONE).append("m2").history("M1", "m2").assertLegal();
    chat().append("m1").call(SHOUT::by, Answer.DONE).history("m1").assertIllegal();
  }

  @Test
  void aNewOperationOnRecordsMayChangeThoseThatItDoesNotName() {
    keepOnly(records().putAll(A, B), true).list(A).assertLegal();
    keepOnly(records().putAll(A, B), true).get("b", B).assertIllegal();
    keepOnly(records().put(B), false).list(B).assertLegal();
    keepOnly(records(), true).assertIllegal();
  }

  @Test
  void noFasterWayKnowsANewKey() {
    for (Script script : List.of(chat("window: 2").append("m1"), records("listCap: 2").put(A))) {
      Contract contract = script.contract();
      MemoryChecks checks = contract.memory().part(MemoryChecks.class);
      assertThat(checks.knows(contract, script.done().calls())).isTrue();
      assertThat(checks.knows(NewOperations.withNewKey(contract), script.done().calls())).isFalse();
    }
  }

  private static Script dropOldest(Script script, String answer) {
    return script.call(DROP_OLDEST::by, new Answer.Messages(Calls.messages(answer)));
  }

  private static Script keepOnly(Script script, boolean answer) {
    return script.call(who -> KEEP_ONLY.by(who).with(Argument.ID, "a"), new Answer.Flag(answer));
  }
}
