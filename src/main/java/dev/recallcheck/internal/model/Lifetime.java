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
  /** A call this close to a deadline, beyond the real time that has passed, may see either side. */
  public static final long MARGIN_MILLIS = 1000;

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

  /** The longest move of the clock that data surely outlives, if little real time passes. */
  public static Duration surelyAlive(Contract.Expiry expiry) {
    return Duration.ofMillis(Math.max(0, expiry.ttl().toMillis() - 3 * MARGIN_MILLIS));
  }

  /** The shortest move of the clock after which data is surely gone. */
  public static Duration surelyGone(Contract.Expiry expiry) {
    return expiry.ttl().plusMillis(MARGIN_MILLIS + 100);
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
    long deadline = cell.touched() + expiry.ttl().toMillis();
    if (since > deadline + MARGIN_MILLIS && mustExpire) {
      return List.of(Content.EMPTY);
    }
    return now.clock() + now.drift() + MARGIN_MILLIS < deadline
        ? List.of(cell.content())
        : List.of(cell.content(), Content.EMPTY);
  }

  /** The cells that may follow; none if the effect is impossible. */
  public List<Cell> step(Cell cell, Effect effect, long since, Moment now) {
    List<Cell> next = new ArrayList<>(2);
    for (Content before : visible(cell, since, now)) {
      for (Content after : effect.next().apply(before)) {
        if (expiry == null || after.isEmpty()) {
          next.add(following(cell, after, 0));
          continue;
        }
        boolean created = before.isEmpty();
        if (created || mayRefresh(expiry.refreshOn(), effect.touch())) {
          next.add(following(cell, after, now.clock()));
        }
        if (!created && !mustRefresh(expiry.refreshOn(), effect.touch())) {
          next.add(following(cell, after, cell.touched()));
        }
      }
    }
    return next;
  }

  /** The cells that an outage which may lose writes can leave. */
  public List<Cell> afterLoss(Cell cell) {
    List<Cell> next = new ArrayList<>(List.of(cell));
    cell.earlier().forEach(old -> next.add(new Cell(old.content(), old.touched(), cell.earlier())));
    return next;
  }

  private Cell following(Cell cell, Content content, long touched) {
    if (touched == cell.touched() && content.equals(cell.content())) {
      return cell;
    }
    if (!remembers) {
      return new Cell(content, touched, cell.earlier());
    }
    Set<Cell> earlier = new LinkedHashSet<>(cell.earlier());
    earlier.add(new Cell(cell.content(), cell.touched(), Set.of()));
    return new Cell(content, touched, earlier);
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
