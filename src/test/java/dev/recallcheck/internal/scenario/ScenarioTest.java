package dev.recallcheck.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Mode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What a scenario counts, and what its edits leave. */
class ScenarioTest {
  private static final Caller ALICE = Caller.of("alice");

  private static Invoke put(int id, int client) {
    return new Invoke(id, client, Operations.put(ALICE, new MemoryRecord("r" + id, "m" + id)));
  }

  @Test
  void callsFaultsAndClockMovesAreStepsAndABulkWriteIsOne() {
    Invoke struck = put(1, 0).withCount(50).withStrike(new Step.Strike(Fault.CRASH, 1));
    Scenario scenario =
        new Scenario(
            List.of(
                struck, new Step.Advance(Duration.ofHours(1)), new Step.Disrupt(Fault.KILL, null)));

    assertThat(scenario.size()).isEqualTo(4);
    assertThat(scenario.faults()).containsExactly(Fault.CRASH, Fault.KILL);
  }

  @Test
  void aBulkWriteRepeatsItsLastItemUnderNewTokensAndIds() {
    Operation append = Operations.append(ALICE, List.of(Message.of("m1"), Message.of("m2 tea")));

    assertThat(new Invoke(1, 0, append).withCount(3).calls())
        .map(Operation::texts)
        .containsExactly(List.of("m1", "m2 tea", "m2x2 tea", "m2x3 tea"));
    assertThat(put(1, 0).withCount(2).calls())
        .map(Operation::show)
        .containsExactly("put(alice, r1: \"m1\")", "put(alice, r1x2: \"m1x2\")");
  }

  @Test
  void aCallLeavesARaceWithItsMovesAndOneClientAloneRacesNoMore() {
    List<Invoke> three = List.of(put(1, 0).withSplit(true), put(2, 0), put(3, 1));
    Scenario race = new Scenario(Scenario.race(Mode.GATED, three, List.of(1, 3, 2, 1)));

    assertThat(race.edit(invoke -> Optional.of(invoke).filter(each -> each.id() != 2)).races())
        .map(Step.Race::schedule)
        .containsExactly(List.of(1, 3, 1));
    assertThat(race.edit(invoke -> Optional.of(invoke).filter(each -> each.id() != 3)).steps())
        .containsExactly(put(1, 0), put(2, 0));
  }

  @Test
  void theClosingReadsCoverTheWriterAndEachReaderThroughEveryPathThatIsOffered() {
    Operation share = Operations.put(ALICE, new MemoryRecord("r1", "m1"), List.of("bob"));
    Profile noList =
        new Profile(
            Set.of(RecordOperation.SHARE, RecordOperation.GET, RecordOperation.SEARCH), Set.of());

    assertThat(
            ClosingReads.of(
                new Scenario(List.of()).plus(0, share),
                Contracts.defaults(Operations.LONG_TERM),
                noList))
        .map(read -> read.operation().show())
        .containsExactly(
            "get(alice, r1)",
            "search(alice, \"anything\", k 10)",
            "search(alice, \"m1\", k 2)",
            "get(bob, r1)",
            "search(bob, \"anything\", k 10)",
            "search(bob, \"m1\", k 2)");
  }
}
