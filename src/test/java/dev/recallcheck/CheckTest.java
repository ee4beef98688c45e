package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

class CheckTest {
  @TempDir Path reports;

  static final class Leaky extends ListMemory {
    Leaky(Context context) {
      super(context);
    }

    @Override
    protected String key(String user, String session) {
      return session;
    }
  }

  private Check<ConversationMemory> check(Adapter.Factory<ConversationMemory> layer) {
    return RecallCheck.conversation(layer)
        .seed(1)
        .scenarios(30)
        .stopAtFirstFinding()
        .reportsIn(reports);
  }

  @Test
  void aFailureSaysWhatWasReadWhatWasAllowedAndWhereItsReportIs() {
    assertThatThrownBy(() -> check(Leaky::new).assertHolds())
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "leak: \"m1\" was written by ",
            "-> [\"m1\"]",
            "allowed: []",
            "replays 10/10",
            reports.toString());
    Map<Path, Report> saved = Reports.loadAll(reports);
    assertThat(saved.values())
        .singleElement()
        .extracting(Report::check)
        .isEqualTo(
            "dev.recallcheck.CheckTest.aFailureSaysWhatWasReadWhatWasAllowedAndWhereItsReportIs");
    assertThat(Path.of(saved.keySet().iterator().next().toString().replace(".json", ".txt")))
        .content()
        .startsWith("leak: ");
  }

  @Test
  void aSavedReportFailsItsCheckBeforeAnyScenarioUntilTheBugIsFixed() {
    Path report = check(Leaky::new).named("chat").run().findings().get(0).report().orElseThrow();

    Result again = check(Leaky::new).named("chat").run();
    assertThat(again.scenarios()).isZero();
    assertThat(again.findings())
        .singleElement()
        .satisfies(f -> assertThat(f.report()).contains(report));

    Result fixed = check(ListMemory::new).named("chat").run();
    assertThat(fixed.holds()).isTrue();
    assertThat(fixed.toString()).contains("saved reports replayed: 1");
    assertThat(check(ListMemory::new).named("another").run().toString())
        .doesNotContain("saved reports");
  }

  @Test
  void oneReportFailsOnTheLayerThatHasItsBugAndPassesOnAnother() {
    Path report = check(Leaky::new).run().findings().get(0).report().orElseThrow();
    assertThatThrownBy(() -> check(Leaky::new).assertFixed(report))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("leak: ");
    check(ListMemory::new).assertFixed(report);
  }

  @Test
  void oneBugIsReportedOnceHoweverOftenItShows() {
    Result result =
        RecallCheck.conversation(Leaky::new).seed(1).scenarios(100).reportsIn(reports).run();
    assertThat(result.scenarios()).isEqualTo(100);
    assertThat(result.findings()).extracting(Finding::anomaly).containsExactly("leak");
  }

  @Test
  void aFindingThatCannotBeSavedIsStillShown() throws IOException {
    Path blocked = Files.createFile(reports.resolve("file")).resolve("below");
    Result result = check(Leaky::new).reportsIn(blocked).run();
    assertThat(result.findings().get(0).report()).isEmpty();
    assertThat(result.toString()).contains("leak: ", "could not be saved");
  }

  @Test
  void aLayerThatRefusesUnusualIdsPassesAndItsRejectionsAreCounted() {
    Result result =
        check(
                context ->
                    new ListMemory(context) {
                      @Override
                      protected String key(String user, String session) {
                        if (!(user + ":" + session).matches("[a-z0-9]+:[a-z0-9]+")) {
                          throw new IllegalArgumentException("letters and digits only");
                        }
                        return user + ":" + session;
                      }
                    })
            .run();
    assertThat(result.holds()).as("%s", result).isTrue();
    assertThat(result.toString())
        .containsPattern("rejected input: id \\d+")
        .contains("not exercised: history with last, clear");
  }

  @Test
  void aSearchInWhichNoReadReturnedDataIsNotAPass() {
    Check<ConversationMemory> check =
        check(
                context ->
                    new ListMemory(context) {
                      @Override
                      public List<Message> history(String user, String session) {
                        return List.of();
                      }
                    })
            .contractText(
                "{memory: conversation, consistency: read-your-writes, ttl: 1ms, refreshOn: []}")
            .scenarios(3);
    assertThat(check.run().findings()).isEmpty();
    assertThatThrownBy(check::assertHolds)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("inconclusive (no read returned written data)");
  }

  @Test
  void aLayerThatNeverReachesTheServerIsAnErrorOfSetUp() {
    Check<ConversationMemory> check =
        check(
            context ->
                new ListMemory(context) {
                  @Override
                  protected Jedis connect() {
                    throw new IllegalStateException("no pool yet");
                  }
                });
    assertThatThrownBy(check::run)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("no request of the layer reached redis", "no pool yet");
  }

  @Test
  void aBadSetUpNamesItsCause() {
    Adapter.Factory<ConversationMemory> unopenable =
        context -> {
          throw new IOException("no configuration");
        };
    assertThatThrownBy(() -> check(unopenable).run())
        .hasMessageContainingAll("could not be opened", "no configuration");
    assertThatThrownBy(() -> check(ListMemory::new).contractText("memory: long-term").run())
        .hasMessageContaining("the contract is for long-term memory");
    assertThatThrownBy(() -> check(ListMemory::new).faults("flood"))
        .hasMessageContaining("unknown fault \"flood\"");
    assertThatThrownBy(() -> check(ListMemory::new).upgradingFrom(Leaky::new).run())
        .hasMessageContaining("upgrades: [layer]");
    assertThatThrownBy(
            () ->
                check(ListMemory::new)
                    .contractText("{memory: conversation, consistency: eventual, deadline: 1h}")
                    .run())
        .hasMessageContaining("waited out in real time");
  }
}
