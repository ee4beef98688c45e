package dev.recallcheck.internal.model;

import static dev.recallcheck.internal.model.Calls.ALICE;
import static dev.recallcheck.internal.model.Calls.chat;
import static dev.recallcheck.internal.model.Calls.messages;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.memories.conversation.HeldMessages;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** When a place expires, what refreshes it, and what an outage may lose. */
class LifetimeTest {
  private static final PlaceContent OLD = HeldMessages.of(messages("m1"));
  private static final PlaceContent NEW = HeldMessages.of(messages("m2"));

  /** Its deadline is at 70 s. */
  private static final TimedState STATE = new TimedState(OLD, 10_000, 69_000, Set.of());

  private static final Moment NOW = new Moment(0, 20_000, 0, 0);

  private static Lifetime expiring(String refreshOn) {
    return new Lifetime(chat("ttl: 1m", "refreshOn: [" + refreshOn + "]"), true, false);
  }

  private static List<PlaceContent> visible(long since, long clock, long drift) {
    return expiring("write").visible(STATE, since, new Moment(0, clock, drift, 0));
  }

  private static List<TimedState> step(
      Lifetime lifetime, TimedState state, Use use, PlaceContent next) {
    Call call = new Call(0, 0, 0, Operations.history(ALICE, null), Calls.CUT_OFF, NOW, NOW);
    return lifetime.after(state, state.content(), next, use, call);
  }

  /** The uses that must start the time to live anew; with "?", that only may. */
  private static String refreshing(String refreshOn) {
    List<String> found = new ArrayList<>();
    for (Use use : Use.values()) {
      List<Long> starts =
          step(expiring(refreshOn), STATE, use, NEW).stream().map(TimedState::touched).toList();
      assertThat(starts).isNotEmpty().isSubsetOf(STATE.touched(), NOW.clock());
      if (starts.contains(NOW.clock())) {
        found.add(Words.of(use) + (starts.contains(STATE.touched()) ? "?" : ""));
      }
    }
    return String.join(" ", found);
  }

  @Test
  void withinASecondOfItsDeadlineAPlaceMayBeEitherWay() {
    assertThat(visible(0, 60_000, 8999)).containsExactly(OLD);
    assertThat(visible(0, 60_000, 9000)).containsExactly(OLD, PlaceContent.EMPTY);
    assertThat(visible(71_000, 71_000, 0)).containsExactly(OLD, PlaceContent.EMPTY);
    assertThat(visible(71_001, 71_001, 0)).containsExactly(PlaceContent.EMPTY);
  }

  @Test
  void aPlaceOutlivesItsDeadlineWhereItNeedNotExpire() {
    Lifetime lenient = new Lifetime(chat("ttl: 1m", "refreshOn: [write]"), false, false);

    assertThat(lenient.visible(STATE, 99_000, new Moment(0, 99_000, 0, 0)))
        .containsExactly(OLD, PlaceContent.EMPTY);
  }

  @Test
  void theContractSaysWhichUseRefreshes() {
    assertThat(refreshing("")).isEqualTo("overwrite? possible-overwrite?");
    assertThat(refreshing("write"))
        .isEqualTo("write possible-access? overwrite possible-overwrite?");
    assertThat(refreshing("read"))
        .isEqualTo("read possible-read? possible-access? overwrite? possible-overwrite?");
    assertThat(
            Stream.of(expiring("read"), expiring("write"), new Lifetime(chat(), true, false))
                .map(Lifetime::readsRefresh))
        .containsExactly(true, false, false);
  }

  @Test
  void theTimeToLiveBeginsWithTheFirstWriteAndEndsWithTheLastContent() {
    assertThat(step(expiring(""), TimedState.EMPTY, Use.WRITE, NEW))
        .containsExactly(new TimedState(NEW, NOW.clock(), 79_000, Set.of()));
    assertThat(step(expiring(""), STATE, Use.WRITE, PlaceContent.EMPTY))
        .containsExactly(TimedState.EMPTY);
  }

  @Test
  void anOutageMayLeaveAnyStateThatThePlaceHad() {
    Lifetime lossy = new Lifetime(chat(), true, true);
    TimedState state = TimedState.EMPTY;
    for (PlaceContent next : List.of(OLD, NEW, NEW)) {
      state = step(lossy, state, Use.WRITE, next).get(0);
    }

    assertThat(lossy.afterLoss(state))
        .map(TimedState::content)
        .containsExactly(NEW, PlaceContent.EMPTY, OLD);
  }
}
