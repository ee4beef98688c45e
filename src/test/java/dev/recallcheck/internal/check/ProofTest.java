package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Script.chat;
import static dev.recallcheck.internal.check.Script.records;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** How a recorded failure is cut down, and named. */
class ProofTest {

  @Test
  void aProofStaysIllegalWhicheverOfTheOtherCallsTookEffect() {
    Random random = new Random(1);
    int proofs = 0;
    int calls = 0;
    for (int i = 0; i < Samples.of(400); i++) {
      Agreement.Sample sample = Agreement.sample(random, i % 2 == 0);
      if (Agreement.general(sample.contract(), sample.calls()) == Legality.ILLEGAL) {
        List<Integer> proof =
            Checker.prove(sample.contract(), recorded(sample.calls()), Budget.full()).calls();
        List<Call> doubted = new ArrayList<>();
        for (Call call : sample.calls()) {
          boolean kept = proof.contains(doubted.size());
          doubted.add(kept ? call : call.ending(new Outcome.Unknown("either"), call.end()));
        }
        assertThat(Agreement.general(sample.contract(), doubted))
            .as("%s of %s", proof, sample)
            .isEqualTo(Legality.ILLEGAL);
        proofs++;
        calls += proof.size();
      }
    }
    assertThat(proofs).isGreaterThan(Samples.of(100));
    assertThat(calls).as("calls in all proofs").isLessThan(3 * proofs);
  }

  @Test
  @Tag("large")
  void aStaleReadAmongTenThousandCallsIsProvedByTwo() {
    List<Call> calls =
        LongHistories.withStaleRead(LongHistories.manyConversations(10_000, 3), 5000);
    Proof proof =
        Checker.prove(Contracts.defaults(Operations.CONVERSATION), recorded(calls), Budget.full());
    assertThat(proof.violation().anomaly()).isEqualTo(Anomaly.STALE_READ);
    assertThat(proof.calls()).hasSize(2);
  }

  @Test
  void eachAnomalyIsNamedAndKeepsOnlyItsOwnCalls() {
    assertProof(
        chat().append("a").append("b").append("c").history("a", "c"), Anomaly.LOST_WRITE, 1, 3);
    assertProof(
        chat().append("a").append("b").history("a").history("a", "b"), Anomaly.STALE_READ, 1, 2);
    assertProof(
        chat().append("a").history("a").clear().history("a"), Anomaly.RESURRECTION, 0, 2, 3);
    assertProof(chat().append("a").append("b").history("a", "b", "b"), Anomaly.DUPLICATE, 2);
    assertProof(
        chat().append("a").append("b").append("c").history("a", "c", "b"),
        Anomaly.REORDER,
        1,
        2,
        3);
    assertProof(
        chat().append("a").append("b", "c").unknown().history("a", "b"), Anomaly.TORN_RECORD, 2);
    assertProof(chat().append("a").history("A"), Anomaly.CORRUPTION, 1);
    Message tagged = Message.of("a").withMetadata(Map.of("k", 1));
    assertProof(chat().append(tagged).history("a"), Anomaly.CORRUPTION, 1);
    assertProof(chat().append("a").as("bob").append("b").history("a", "b"), Anomaly.LEAK, 0, 2);
    assertProof(chat().append("a").replaceIf("a", "b", false), Anomaly.INCONSISTENT, 0, 1);
  }

  @Test
  void aFailureOfLongTermMemoryIsCutDownToo() {
    MemoryRecord a = new MemoryRecord("a", "one");
    MemoryRecord b = new MemoryRecord("b", "two");
    assertProof(records().put(a).put(b).get("a", a).list(a), Anomaly.LOST_WRITE, 1, 3);
  }

  private static void assertProof(Script script, Anomaly anomaly, Integer... calls) {
    Proof proof = script.proof();
    assertThat(proof.violation().anomaly()).isEqualTo(anomaly);
    assertThat(proof.calls()).as(anomaly.name()).containsExactly(calls);
  }

  private static History recorded(List<Call> calls) {
    return new History(calls, List.of(), false, true);
  }
}
