package dev.recallcheck.internal.model;

import dev.recallcheck.internal.model.Contract.Access;
import dev.recallcheck.internal.model.Effect.Touch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The part of the model that both memories share: how a place expires, and what a restart may lose.
 */
public final class Lifetime {
  /** A layer may round a deadline to whole seconds, and so miss it by this much on either side. */
  public static final long MARGIN_MILLIS = 1000;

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
   * What a call that ends at this moment may find in the cell.
   *
   * @param since the clock at the earliest point whose state the call may show
   */
  public List<Content> visible(Cell cell, long since, Moment now) {
    if (expiry == null || cell.content().isEmpty()) {
      return List.of(cell.content());
    }
    if (since - cell.touched() > longest(expiry) && mustExpire) {
      return List.of(Content.EMPTY);
    }
    return now.elapsed() < cell.keptUntil()
        ? List.of(cell.content())
        : List.of(cell.content(), Content.EMPTY);
  }

  /** The cells that may follow an effect of a call; none if it is impossible. */
  public List<Cell> step(Cell cell, Effect effect, long since, Moment start, Moment end) {
    List<Cell> next = new ArrayList<>(2);
    for (Content before : visible(cell, since, end)) {
      for (Content after : effect.next().apply(before)) {
        if (expiry == null || after.isEmpty()) {
          next.add(following(cell, after, 0, 0));
          continue;
        }
        boolean created = before.isEmpty();
        if (created || mayRefresh(expiry.refreshOn(), effect.touch())) {
          // A call that never ended may land at any time, but does not take time back with it.
          long known = end.order() == Long.MAX_VALUE ? cell.keptUntil() : Long.MIN_VALUE;
          next.add(following(cell, after, end.clock(), Math.max(known, keptUntil(expiry, start))));
        }
        if (!created && !mustRefresh(expiry.refreshOn(), effect.touch())) {
          next.add(following(cell, after, cell.touched(), cell.keptUntil()));
        }
      }
    }
    return next;
  }

  /** The cells that an outage which may lose writes can leave. */
  public List<Cell> afterLoss(Cell cell) {
    List<Cell> next = new ArrayList<>(List.of(cell));
    cell.earlier().forEach(old -> next.add(old.withEarlier(cell.earlier())));
    return next;
  }

  private Cell following(Cell cell, Content content, long touched, long keptUntil) {
    if (touched == cell.touched()
        && keptUntil == cell.keptUntil()
        && content.equals(cell.content())) {
      return cell;
    }
    if (!remembers) {
      return new Cell(content, touched, keptUntil, cell.earlier());
    }
    Set<Cell> earlier = new LinkedHashSet<>(cell.earlier());
    earlier.add(cell.withEarlier(Set.of()));
    return new Cell(content, touched, keptUntil, earlier);
  }

  private static boolean mustRefresh(Set<Access> refreshOn, Touch touch) {
    return switch (touch) {
      case READ -> refreshOn.contains(Access.READ);
      case WRITE, OVERWRITE -> refreshOn.contains(Access.WRITE);
      case GLANCE, TRIM, NONE -> false;
    };
  }

  private static boolean mayRefresh(Set<Access> refreshOn, Touch touch) {
    return switch (touch) {
      case READ, GLANCE -> refreshOn.contains(Access.READ);
      case WRITE -> refreshOn.contains(Access.WRITE);
      case TRIM -> !refreshOn.isEmpty();
      case OVERWRITE -> true;
      case NONE -> false;
    };
  }
}
