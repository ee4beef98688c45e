package dev.recallcheck.internal.model;

import dev.recallcheck.internal.model.Contract.Access;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The part of the model that all memories share: how a place expires, and what a restart may lose.
 */
public final class Lifetime {
  /** A layer may round a deadline to whole seconds, and so miss it by this much on either side. */
  public static final long MARGIN_MILLIS = 1000;

  /** A move of the clock past any time to live that a layer may have without saying so. */
  public static final Duration LONG = Duration.ofDays(400);

  /** The clocks of a layer and its server tick apart. */
  private static final long TICK_MILLIS = 10;

  private final Contract.@Nullable Expiry expiry;
  private final boolean mustExpire;
  private final boolean remembers;

  /**
   * Creates the rules for one history.
   *
   * @param mustExpire false to let data outlive its deadline, which tells a missed expiry apart
   * @param remembers whether the history has an outage that may lose writes
   */
  public Lifetime(Contract contract, boolean mustExpire, boolean remembers) {
    this.expiry = contract.expiry();
    this.mustExpire = mustExpire;
    this.remembers = remembers;
  }

  /**
   * The longest move of the clock that data surely outlives, if the write and the read take little
   * real time. Under 2 s rounding may leave no such move, and this is one that data mostly
   * outlives.
   */
  public static Duration surelyAlive(Contract.Expiry expiry) {
    long sure = shortest(expiry) - MARGIN_MILLIS;
    long forTheCalls = Math.min(MARGIN_MILLIS, sure / 4);
    return Duration.ofMillis(Math.max(Math.max(1, shortest(expiry) / 4), sure - forTheCalls));
  }

  /** The shortest move of the clock after which data is surely gone. */
  public static Duration surelyGone(Contract.Expiry expiry) {
    return Duration.ofMillis(longest(expiry) + 100);
  }

  private static long shortest(Contract.Expiry expiry) {
    return expiry.ttl().minus(expiry.slack()).toMillis();
  }

  /** The most that the clock may move while data is neither refreshed nor gone. */
  public static long longest(Contract.Expiry expiry) {
    return expiry.ttl().plus(expiry.slack()).toMillis() + MARGIN_MILLIS;
  }

  /**
   * The {@link Moment#elapsed} time before which data cannot expire, if its time to live began at
   * this moment or later.
   */
  public static long keptUntil(Contract.Expiry expiry, Moment began) {
    long life = shortest(expiry);
    if (life < MARGIN_MILLIS) {
      // Whole seconds cannot express it, so no correct layer rounds it down.
      return began.elapsed() + life - TICK_MILLIS;
    }
    // A deadline that is rounded down is still a whole second, on the real clock or the moved one.
    long intoSecond = Math.max(began.wall() % MARGIN_MILLIS, began.elapsed() % MARGIN_MILLIS);
    long nextSecond = MARGIN_MILLIS - intoSecond - TICK_MILLIS;
    return began.elapsed() + Math.max(life - MARGIN_MILLIS, nextSecond);
  }

  public boolean readsRefresh() {
    return expiry != null && expiry.refreshOn().contains(Access.READ);
  }

  /**
   * What a call that ends at this moment may find in the state.
   *
   * @param since the clock at the earliest point whose state the call may show
   */
  public List<PlaceContent> visible(TimedState state, long since, Moment now) {
    if (expiry == null || state.content().isEmpty()) {
      return List.of(state.content());
    }
    if (since - state.touched() > longest(expiry) && mustExpire) {
      return List.of(PlaceContent.EMPTY);
    }
    return now.elapsed() < state.keptUntil()
        ? List.of(state.content())
        : List.of(state.content(), PlaceContent.EMPTY);
  }

  /** The states that may follow when a call has found one content in a place, and left another. */
  public List<TimedState> after(
      TimedState state, PlaceContent found, PlaceContent left, Use use, Call call) {
    if (expiry == null || left.isEmpty()) {
      return List.of(following(state, left, 0, 0));
    }
    List<TimedState> next = new ArrayList<>(2);
    boolean mayStay = !found.isEmpty() && !use.mustRefresh(expiry.refreshOn());
    if (found.isEmpty() || use.mayRefresh(expiry.refreshOn())) {
      // A call that never ended may land at any time, but does not take time back with it.
      long known = call.end().order() == Long.MAX_VALUE ? state.keptUntil() : Long.MIN_VALUE;
      long kept = Math.max(known, keptUntil(expiry, call.start()));
      // While the clock stands still, the unrefreshed life allows all that a refreshed one does.
      if (!mayStay || call.end().clock() != state.touched() || kept < state.keptUntil()) {
        next.add(following(state, left, call.end().clock(), kept));
      }
    }
    if (mayStay) {
      next.add(following(state, left, state.touched(), state.keptUntil()));
    }
    return next;
  }

  /** The states that an outage which may lose writes can leave. */
  public List<TimedState> afterLoss(TimedState state) {
    List<TimedState> next = new ArrayList<>(List.of(state));
    Set<TimedState> all = withPast(state);
    state.earlier().forEach(old -> next.add(old.withEarlier(all)));
    return next;
  }

  private TimedState following(
      TimedState state, PlaceContent content, long touched, long keptUntil) {
    if (touched == state.touched()
        && keptUntil == state.keptUntil()
        && content.equals(state.content())) {
      return state;
    }
    return new TimedState(
        content, touched, keptUntil, remembers ? withPast(state) : state.earlier());
  }

  private static Set<TimedState> withPast(TimedState state) {
    Set<TimedState> all = new LinkedHashSet<>(state.earlier());
    all.add(state.withEarlier(Set.of()));
    return all;
  }
}
