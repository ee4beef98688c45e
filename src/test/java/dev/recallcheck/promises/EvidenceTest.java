package dev.recallcheck.promises;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.recallcheck.Check;
import dev.recallcheck.Commands;
import dev.recallcheck.Commands.Ran;
import dev.recallcheck.ListMemory;
import dev.recallcheck.RecallArbitraries;
import dev.recallcheck.RecallCheck;
import dev.recallcheck.Result;
import dev.recallcheck.RunningCheck;
import dev.recallcheck.Server;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.jqwik.api.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a check comes to when a promise has no witness, by the limit that ended it. */
class EvidenceTest {
  @TempDir Path folder;

  private Check<ConversationMemory> chat(String rules, String promises) {
    return RecallCheck.conversation(EmbeddedChat.following(rules))
        .on(Server.none())
        .contractText("{memory: conversation, " + promises + "}")
        .seed(1)
        .reportsIn(folder);
  }

  @Test
  void aPassGivesItsCountsInTheTextTheJsonAndThePage() throws IOException {
    Ran ran = Commands.runIn(folder, "check redis --seed 1 --out DIR --html DIR/page.html --json");

    assertThat(ran.exit()).as(ran.out()).isZero();
    JsonNode evidence = ran.json().path("evidence");
    assertThat(evidence.fieldNames())
        .toIterable()
        .contains("isolation", "window", "ttl", "tool-calls", "replaceIf", "drop-reply", "kill");
    assertThat(evidence).allMatch(count -> count.asInt() > 0);
    assertThat(ran.json().path("notExercised")).isEmpty();
    int isolation = evidence.path("isolation").asInt();
    assertThat(ran.json().path("text").asText()).contains("evidence: isolation " + isolation + ",");
    assertThat(folder.resolve("page.html"))
        .content()
        .contains("isolation in " + isolation + " scenario");
  }

  @Test
  void aTimeTooShortForAWitnessIsInconclusive() {
    Ran ran = Commands.runIn(folder, "check redis --seed 1 --time 10ms --out DIR");

    assertThat(ran.exit()).isEqualTo(3);
    assertThat(ran.out()).startsWith("inconclusive (");
  }

  @Test
  void aSmallNumberOfScenariosPassesAndNamesWhatHadNoWitnessFirst() throws IOException {
    Ran ran = Commands.runIn(folder, "check redis --seed 1 --scenarios 2 --out DIR --json");

    assertThat(ran.exit()).isZero();
    assertThat(ran.json().path("scenarios").asInt()).isEqualTo(2);
    assertThat(ran.json().at("/evidence/concurrentCalls").asInt(-1)).isZero();
    assertThat(ran.json().at("/notExercised/0").asText())
        .contains("concurrentCalls", "drop-reply", "(no witness)");
  }

  @Test
  void aFeatureThatIsAlwaysRefusedIsNoPassUnderAnyNumberOfScenarios() {
    Result result = chat("refuses=features", "window: none").scenarios(100).run();

    assertThat(result.holds()).isFalse();
    assertThat(result.findings()).isEmpty();
    assertThat(result.evidence()).containsEntry("roles", 0).containsEntry("string-metadata", 0);
    assertThat(result.toString())
        .startsWith("inconclusive (no witness of roles")
        .contains("the layer refused every call that had it");
  }

  /** Shows an instance only the conversations that it has written to. */
  private static final class BlindUntilItWrites extends ListMemory {
    private final Set<String> written = ConcurrentHashMap.newKeySet();

    BlindUntilItWrites(Context context) {
      super(context);
    }

    @Override
    public void append(String user, String session, List<Message> messages) throws Exception {
      written.add(key(user, session));
      super.append(user, session, messages);
    }

    @Override
    public List<Message> history(String user, String session) throws Exception {
      return written.contains(key(user, session)) ? super.history(user, session) : List.of();
    }
  }

  @Test
  void aNewInstanceThatNeverSeesOldWritesIsNoPassUnderReadYourWrites() {
    Result result =
        RecallCheck.conversation(BlindUntilItWrites::new)
            .contractText("{memory: conversation, consistency: read-your-writes}")
            .faults("reopen")
            .seed(1)
            .scenarios(100)
            .reportsIn(folder)
            .run();

    assertThat(result.holds()).isFalse();
    assertThat(result.toString()).startsWith("inconclusive (no witness of reopen");
  }

  @Test
  void aWindowThatNoScenarioCanFillIsNoPass() {
    Result result = chat("", "window: 1000000").scenarios(10).run();

    assertThat(result.toString())
        .startsWith("inconclusive (no witness of window: no scenario writes over 50,000 items)");
  }

  @Test
  void theDefaultSearchGoesOnAimedAtWhatChanceDidNotReach() {
    // No generated scenario has half as many records, so only an aimed one can be a witness.
    Result result =
        RecallCheck.longTerm(EmbeddedRecords.following(""))
            .on(Server.none())
            .contractText("{memory: long-term, exactUpTo: 2500}")
            .seed(1)
            .reportsIn(folder)
            .run();

    assertThat(result.holds()).as("%s", result).isTrue();
    assertThat(result.evidence()).containsEntry("exactUpTo", 1).containsEntry("recall", 1);
  }

  @Test
  void aMergeAddsUpTheWitnessesAndJudgesTheSum() throws IOException {
    String check = "check redis --seed 5 --scenarios 30 --json --out DIR/";
    JsonNode whole = Commands.runIn(folder, check + "whole").json();
    for (int shard = 1; shard <= 3; shard++) {
      Commands.runIn(folder, check + "counted --shard " + shard + "/3");
      Commands.runIn(
          folder, "check redis --seed 5 --time 1ms --out DIR/timed --shard " + shard + "/3");
    }

    JsonNode merged = Commands.runIn(folder, "merge DIR/counted --json").json();
    assertThat(merged.path("verdict").asText()).isEqualTo("pass");
    assertThat(merged.path("evidence").size()).isEqualTo(whole.path("evidence").size());
    for (String name : List.of("isolation", "window", "roles", "kill")) {
      assertThat(merged.path("evidence").path(name)).isEqualTo(whole.path("evidence").path(name));
    }
    assertThat(Commands.runIn(folder, "merge DIR/timed").exit()).isEqualTo(3);
  }

  @Test
  void aPropertyWhoseScenariosProveTooLittleFailsWhenItIsClosed() {
    RunningCheck check = chat("refuses=features", "window: none").open();
    RandomGenerator<dev.recallcheck.Scenario> scenarios =
        RecallArbitraries.scenarios(check).generator(1000);
    Random random = new Random(1);
    for (int i = 0; i < 100; i++) {
      check.assertHolds(scenarios.next(random).value());
    }

    assertThatThrownBy(check::close)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("inconclusive (no witness of roles");
  }
}
