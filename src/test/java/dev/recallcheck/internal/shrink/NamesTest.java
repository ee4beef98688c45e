package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.as;
import static dev.recallcheck.internal.shrink.Cases.invoke;
import static dev.recallcheck.internal.shrink.Cases.put;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.search;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which ids and tokens a shrunk case has. */
class NamesTest {
  private static Scenario share(
      String user, String session, String agent, String id, String reader) {
    Caller caller = new Caller(user, session, agent);
    return scenario(invoke(1, Operations.put(caller, new MemoryRecord(id, "m1"), List.of(reader))));
  }

  @Test
  void allIdsBecomeStandardAtOnceAndThenEachAlone() {
    assertThat(Names.rename(share("U", "S", "A", "R", "V")).distinct())
        .containsExactly(
            share("alice", "s1", "a1", "r1", "bob"),
            share("alice", "S", "A", "R", "V"),
            share("U", "S", "A", "R", "bob"),
            share("U", "s1", "A", "R", "V"),
            share("U", "S", "a1", "R", "V"),
            share("U", "S", "A", "r1", "V"));
  }

  @Test
  void anIdNeverTakesANameThatIsInUse() {
    assertThat(Names.standard(share("U", "s2", null, "R", "alice")))
        .isEqualTo(share("bob", "s2", null, "r1", "alice"));
  }

  @Test
  void aSessionWithItsUsersNameIsFirstNamedApartAndThenAlike() {
    assertThat(Names.rename(share("U", "U", null, "r1", "bob")))
        .startsWith(
            share("alice", "s1", null, "r1", "bob"), share("alice", "alice", null, "r1", "bob"));
  }

  @Test
  void standardIdsComeInTheOrderOfTheirFirstUse() {
    assertThat(Names.reorder(share("carol", "s3", "a2", "r9", "alice")))
        .isEqualTo(share("alice", "s1", "a1", "r1", "bob"));
  }

  @Test
  void onlyLongTermCallsMoveIntoOneSessionAndAgent() {
    Scenario chat = scenario(as(new Caller("alice", "s2", null), append(1)));

    assertThat(Names.oneSpan(share("U", "S", "A", "R", "V")))
        .isEqualTo(share("U", "s1", "a1", "R", "V"));
    assertThat(Names.oneSpan(share("U", null, null, "R", "V")))
        .isEqualTo(share("U", null, null, "R", "V"));
    assertThat(Names.oneSpan(chat)).isEqualTo(chat);
  }

  @Test
  void tokensAreNumberedFromOneAndAQueryFollowsItsToken() {
    Scenario start = scenario(put(7), put(4), search(5, new Query("m4x3 tea", 1)));

    assertThat(Inventory.of(Names.renumber(start).operations()).texts())
        .containsExactly("m1", "m2", "m2x3 tea");
  }
}
