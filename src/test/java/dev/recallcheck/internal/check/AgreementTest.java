package dev.recallcheck.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.check.SmallHistory.Aspect;
import dev.recallcheck.internal.memories.longterm.RecordKeys;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Outcome;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;

/**
 * The checker against {@link BruteForce} on the plain models, both with its faster ways and
 * without. Each history has the aspect under test, and each other one by chance. For a longer run
 * that prints its counts, set {@code -Drecallcheck.test.histories} to the number for each aspect.
 */
class AgreementTest {
  private static final Integer ASKED = Integer.getInteger("recallcheck.test.histories");
  private static final int EACH = ASKED != null ? ASKED : Math.max(100, Samples.of(300));

  @ParameterizedTest
  @EnumSource(
      mode = Mode.EXCLUDE,
      names = {"SHARING", "STORE_IDS", "APPROXIMATE"})
  void theCheckerAgreesWithThePlainModelOfConversations(Aspect aspect) {
    assertAgreement(Operations.CONVERSATION, aspect);
  }

  @ParameterizedTest
  @EnumSource(mode = Mode.EXCLUDE, names = "TOOL_RESULTS")
  void theCheckerAgreesWithThePlainModelOfRecords(Aspect aspect) {
    assertAgreement(Operations.LONG_TERM, aspect);
  }

  private static void assertAgreement(Memory memory, Aspect focus) {
    Random random = new Random(focus.ordinal());
    int legal = 0;
    int illegal = 0;
    int spared = 0;
    for (int i = 0; i < EACH; i++) {
      SmallHistory small = draw(random, memory, focus);
      Legality due = BruteForce.legality(small.contract, small.history, small.keys);
      Verdict fast = Checker.check(small.contract, small.history);
      Verdict plain = Checker.check(NewOperations.withNewKey(small.contract), small.history);
      if (due == Legality.LEGAL) {
        assertThat(List.of(fast, plain)).as("%s", small).hasOnlyElementsOfType(Verdict.Legal.class);
        legal++;
      } else if (due == Legality.ILLEGAL) {
        if (!mayBeSpared(small)) {
          assertThat(List.of(fast, plain))
              .as("%s", small)
              .hasOnlyElementsOfType(Verdict.Violation.class);
        }
        illegal += fast instanceof Verdict.Violation ? 1 : 0;
        spared += fast instanceof Verdict.Violation ? 0 : 1;
      }
    }
    String counts =
        "%s, %s: %d legal, %d illegal, %d spared, %d too large for brute force"
            .formatted(
                memory.name(), focus, legal, illegal, spared, EACH - legal - illegal - spared);
    if (ASKED != null) {
      System.out.println(counts);
    }
    assertThat(Math.min(legal, illegal)).as(counts).isGreaterThan(EACH / 6);
    assertThat(legal + illegal).as(counts).isGreaterThan(EACH * 9 / 10);
  }

  private static SmallHistory draw(Random random, Memory memory, Aspect focus) {
    Set<Aspect> aspects = EnumSet.of(focus);
    Stream.of(Aspect.values()).filter(other -> random.nextInt(7) == 0).forEach(aspects::add);
    if (focus == Aspect.EVENTUAL) {
      aspects.remove(Aspect.READ_YOUR_WRITES);
    }
    SmallHistory small = new SmallHistory(random, memory, aspects);
    return small.exercises(focus) ? small : draw(random, memory, focus);
  }

  /**
   * Where brute force is the stricter, and the cases of "The benefit of the doubt" in contracts.md.
   */
  private static boolean mayBeSpared(SmallHistory small) {
    Contract contract = small.contract;

    boolean staleAndExpiring =
        !contract.visibility().reads().isEmpty() && contract.expiry() != null;
    if (contract.memory() != Operations.LONG_TERM) {
      return staleAndExpiring;
    }
    boolean unansweredPut = small.some(call -> call.type().has(Trait.ADDS) && !call.ok());
    boolean rejectedBatch =
        small.some(
            call ->
                call.outcome() instanceof Outcome.Rejected
                    && Rejections.mayBeWrittenInPart(contract, call));
    return staleAndExpiring
        || small.has(Aspect.APPROXIMATE)
        || (small.has(Aspect.SHARING) && small.has(Aspect.REPEATED_TEXTS))
        || (contract.storeChoosesIds() && unansweredPut && small.has(Aspect.REPEATED_TEXTS))
        || (contract.get(RecordKeys.REPEATED_ID) == RecordKeys.RepeatedId.REJECT && rejectedBatch);
  }
}
