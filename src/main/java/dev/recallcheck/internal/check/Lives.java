package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Contract.Access;
import dev.recallcheck.internal.model.Kind;
import dev.recallcheck.internal.model.Lifetime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes expiry out of a conversation where it leaves no doubt. Each life begins empty, nothing
 * expires during it, and all of it has expired before the next.
 */
final class Lives {
  private final Contract.Expiry expiry;
  private final long ttl;
  private final List<List<Call>> lives = new ArrayList<>();
  private List<Call> life = new ArrayList<>();
  private boolean written;

  /** The bounds on the clock at which the time to live last began. */
  private long touchedFrom;

  private long touchedUntil;

  private Lives(Contract.Expiry expiry) {
    this.expiry = expiry;
    this.ttl = expiry.ttl().toMillis();
    lives.add(life);
  }

  /** None if some call may find the conversation on either side of a deadline. */
  static List<List<Call>> of(Contract.@Nullable Expiry expiry, List<Call> calls) {
    if (expiry == null) {
      return List.of(calls);
    }
    Lives lives = new Lives(expiry);
    long earliest = Long.MAX_VALUE;
    for (Call call : calls) {
      earliest = Math.min(earliest, call.start().clock());
    }
    return lives.survives(earliest, calls) ? List.of(calls) : lives.split(calls);
  }

  private boolean survives(long touched, List<Call> calls) {
    for (Call call : calls) {
      if (call.end().clock() + call.end().drift() + Lifetime.MARGIN_MILLIS - touched >= ttl) {
        return false;
      }
    }
    return true;
  }

  /** It goes by phases: the calls between two clock moves. */
  private List<List<Call>> split(List<Call> calls) {
    long[] clocks = new long[calls.size()];
    for (int i = 0; i < clocks.length; i++) {
      clocks[i] = calls.get(i).start().clock();
    }
    int[] byClock = Ranks.of(clocks, clocks.length);
    long lastEnd = Long.MIN_VALUE;
    for (int i = 0; i < clocks.length; ) {
      long clock = clocks[byClock[i]];
      long previousEnd = lastEnd;
      List<Call> phase = new ArrayList<>();
      for (; i < clocks.length && clocks[byClock[i]] == clock; i++) {
        Call call = calls.get(byClock[i]);
        if (call.start().order() <= previousEnd || call.end().clock() != clock) {
          return List.of();
        }
        lastEnd = Math.max(lastEnd, call.end().order());
        phase.add(call);
      }
      if (!add(clock, phase)) {
        return List.of();
      }
    }
    return lives;
  }

  private boolean add(long clock, List<Call> phase) {
    if (written && clock - touchedUntil > ttl + Lifetime.MARGIN_MILLIS) {
      life = new ArrayList<>();
      lives.add(life);
      written = false;
    }
    touchedFrom = written ? touchedFrom : clock;
    if (!survives(touchedFrom, phase)) {
      return false;
    }
    for (Call call : phase) {
      Kind kind = call.kind();
      boolean refreshes = expiry.refreshOn().contains(kind.writes() ? Access.WRITE : Access.READ);
      written |= kind.writes();
      touchedUntil = kind.writes() || refreshes ? clock : touchedUntil;
      boolean surely =
          kind == Kind.HISTORY || (kind == Kind.APPEND && !call.operation().messages().isEmpty());
      touchedFrom = refreshes && surely && call.ok() ? clock : touchedFrom;
    }
    life.addAll(phase);
    return true;
  }
}
