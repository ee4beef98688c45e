package dev.recallcheck.internal.model;

import static dev.recallcheck.internal.model.Calls.ALICE;
import static dev.recallcheck.internal.model.Calls.chat;
import static dev.recallcheck.internal.model.Calls.messages;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Effect.Touch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** When a place expires, what refreshes it, and what an outage may lose. */
class LifetimeTest {
  private static final Content OLD = Content.of(messages("m1"));
  private static final Content NEW = Content.of(messages("m2"));

  /** Its deadline is at 70 s. */
  private static final Cell CELL = new Cell(OLD, 10_000, 69_000, Set.of());

  private static final Moment NOW = new Moment(0, 20_000, 0, 0);

  private static Lifetime expiring(String refreshOn) {
    return new Lifetime(chat("ttl: 1m", "refreshOn: [" + refreshOn + "]"), true, false);
  }

  private static List<Content> visible(long since, long clock, long drift) {
    return expiring("write").visible(CELL, since, new Moment(0, clock, drift, 0));
  }

  private static List<Cell> step(Lifetime lifetime, Cell cell, Touch touch, Content next) {
    return lifetime.step(
        cell, new Effect(new Place(ALICE, null), touch, held -> List.of(next)), 0, NOW, NOW);
  }

  /** The touches that must start the time to live anew; with "?", that only may. */
  private static String refreshing(String refreshOn) {
    List<String> found = new ArrayList<>();
    for (Touch touch : Touch.values()) {
      List<Long> starts =
          step(expiring(refreshOn), CELL, touch, NEW).stream().map(Cell::touched).toList();
      assertThat(starts).isNotEmpty().isSubsetOf(CELL.touched(), NOW.clock());
      if (starts.contains(NOW.clock())) {
        found.add(Words.of(touch) + (starts.contains(CELL.touched()) ? "?" : ""));
      }
    }
    return String.join(" ", found);
  }

  @Test
  void withinASecondOfItsDeadlineAPlaceMayBeEitherWay() {
    assertThat(visible(0, 60_000, 8999)).containsExactly(OLD);
    assertThat(visible(0, 60_000, 9000)).containsExactly(OLD, Content.EMPTY);
    assertThat(visible(71_000, 71_000, 0)).containsExactly(OLD, Content.EMPTY);
    assertThat(visible(71_001, 71_001, 0)).containsExactly(Content.EMPTY);
  }

  @Test
  void aPlaceOutlivesItsDeadlineWhereItNeedNotExpire() {
    Lifetime lenient = new Lifetime(chat("ttl: 1m", "refreshOn: [write]"), false, false);

    assertThat(lenient.visible(CELL, 99_000, new Moment(0, 99_000, 0, 0)))
        .containsExactly(OLD, Content.EMPTY);
  }

  @Test
  void theContractSaysWhichUseRefreshes() {
    assertThat(refreshing("")).isEqualTo("overwrite?");
    assertThat(refreshing("write")).isEqualTo("write trim? overwrite");
    assertThat(refreshing("read")).isEqualTo("read glance? trim? overwrite?");
    assertThat(
            Stream.of(expiring("read"), expiring("write"), new Lifetime(chat(), true, false))
                .map(Lifetime::readsRefresh))
        .containsExactly(true, false, false);
  }

  @Test
  void theTimeToLiveBeginsWithTheFirstWriteAndEndsWithTheLastContent() {
    assertThat(step(expiring(""), Cell.EMPTY, Touch.WRITE, NEW))
        .containsExactly(new Cell(NEW, NOW.clock(), 79_000, Set.of()));
    assertThat(step(expiring(""), CELL, Touch.WRITE, Content.EMPTY)).containsExactly(Cell.EMPTY);
  }

  @Test
  void anOutageMayLeaveAnyStateThatThePlaceHad() {
    Lifetime lossy = new Lifetime(chat(), true, true);
    Cell cell = Cell.EMPTY;
    for (Content next : List.of(OLD, NEW, NEW)) {
      cell = step(lossy, cell, Touch.WRITE, next).get(0);
    }

    assertThat(lossy.afterLoss(cell)).map(Cell::content).containsExactly(NEW, Content.EMPTY, OLD);
  }
}
