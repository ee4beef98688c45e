package dev.recallcheck.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.History;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The checker against {@link BruteForce}, on 10,000 histories in all. */
class AgreementTest {
  private static final int EACH = Samples.of(2500);
  private static final List<List<String>> REFRESHES =
      List.of(List.of(), List.of("write"), List.of("read"), List.of("write", "read"));

  @Test
  void theCheckerAgreesWithBruteForceOnConversations() {
    assertAgreement(1, random -> new BruteForce(random.nextInt(4), null, true, List.of()));
  }

  @Test
  void theCheckerAgreesWithBruteForceOnConversationsThatExpire() {
    assertAgreement(
        2,
        random ->
            new BruteForce(random.nextInt(4), REFRESHES.get(random.nextInt(4)), true, List.of()));
  }

  @Test
  void theCheckerAgreesWithBruteForceOnRecordsWhenEveryCallIsAtomic() {
    assertAgreement(3, random -> new BruteForce(0, null, true, List.of("a", "b", "c")));
  }

  @Test
  void theCheckerAgreesWithBruteForceOnRecordsThatAreEachAtomic() {
    assertAgreement(4, random -> new BruteForce(0, null, false, List.of("a", "b")));
  }

  private static void assertAgreement(long seed, Function<Random, BruteForce> draw) {
    Random random = new Random(seed);
    Map<BruteForce, Contract> contracts = new HashMap<>();
    int legal = 0;
    for (int i = 0; i < EACH; i++) {
      BruteForce rules = draw.apply(random);
      SmallHistory small = new SmallHistory(random, rules);
      History history = small.history();
      boolean allowed = rules.allows(small.acts());
      Verdict verdict =
          Checker.check(contracts.computeIfAbsent(rules, AgreementTest::contract), history);
      assertThat(verdict)
          .as("history %d under %s: %s", i, rules, history)
          .isInstanceOf(allowed ? Verdict.Legal.class : Verdict.Violation.class);
      legal += allowed ? 1 : 0;
    }
    assertThat(legal).as("legal histories").isBetween(EACH * 3 / 10, EACH * 7 / 10);
  }

  private static Contract contract(BruteForce rules) {
    String yaml = rules.ids().isEmpty() ? "memory: conversation" : "memory: long-term";
    yaml += rules.window() == 0 ? "" : "\nwindow: " + rules.window();
    yaml += rules.refreshOn() == null ? "" : "\nttl: 1h\nrefreshOn: " + rules.refreshOn();
    yaml +=
        rules.ids().isEmpty() || !rules.atomic()
            ? ""
            : "\natomic: [list, search, deleteAll, putAll]";
    return Contracts.parse(yaml, "test");
  }
}
