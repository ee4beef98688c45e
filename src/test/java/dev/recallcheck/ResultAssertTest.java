package dev.recallcheck;

import static dev.recallcheck.RecallAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.ConversationMemory;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultAssertTest {
  @TempDir static Path reports;
  private static Result passed;
  private static Result leaked;

  @BeforeAll
  static void check() {
    passed = run(ListMemory::new);
    leaked =
        run(
            context ->
                new ListMemory(context) {
                  @Override
                  protected String key(String user, String session) {
                    return session;
                  }
                });
  }

  private static Result run(Adapter.Factory<ConversationMemory> layer) {
    return RecallCheck.conversation(layer)
        .seed(1)
        .scenarios(6)
        .stopAtFirstFinding()
        .reportsIn(reports)
        .run();
  }

  @Test
  void whatIsTruePasses() {
    assertThat(passed).holds().hasEvidenceOf("isolation", "append").hasEvidenceOf("history", 2);
    assertThat(leaked)
        .hasAnomalies("leak")
        .hasOnlyFinding("leak")
        .withAnomaly("leak")
        .withSteps(2)
        .withStepsAtMost(2)
        .withCallOf("history")
        .withFaults()
        .withText("alice")
        .thatAlwaysReplays();
  }

  @Test
  void whatIsFalseFailsAndShowsTheResult() {
    FindingAssert leak = assertThat(leaked.findings().get(0));
    List<ThrowableAssert.ThrowingCallable> ofTheLeak =
        List.of(
            () -> assertThat(leaked).holds(),
            () -> assertThat(leaked).isInconclusive(),
            () -> assertThat(leaked).hasAnomalies("leak", "lost-write"),
            () -> assertThat(leaked).hasFinding("duplicate"),
            () -> assertThat(leaked).hasEvidenceOf("window"),
            () -> leak.withAnomaly("hang"),
            () -> leak.withSteps(3),
            () -> leak.withStepsAtMost(1),
            () -> leak.withCallOf("pop"),
            () -> leak.withFaults("kill"),
            () -> leak.withRace(),
            () -> leak.withText("100%"));

    for (ThrowableAssert.ThrowingCallable wrong : ofTheLeak) {
      assertThatThrownBy(wrong)
          .isInstanceOf(AssertionError.class)
          .hasMessageContainingAll("Expecting ", "was written by");
    }
    assertThatThrownBy(() -> assertThat(passed).hasFinding("leek"))
        .hasMessageContaining("unknown anomaly");
  }
}
