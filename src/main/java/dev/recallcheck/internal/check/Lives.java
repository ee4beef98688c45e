package dev.recallcheck.internal.check;

import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Contract.Access;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.OperationType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes expiry out of a conversation by splitting it. Each life begins empty, nothing has to expire
 * during it, and all of it has expired before the next.
 */
final class Lives {
  /** None if the conversation cannot be split so. */
  final List<List<Call>> all = new ArrayList<>();

  /** False if some call is so near a deadline that it may also have found nothing. */
  boolean exact = true;

  Lives(Contract.@Nullable Expiry expiry, List<Call> calls) {
    if (expiry == null || isBrief(expiry, calls)) {
      all.add(calls);
    } else if (!split(expiry, calls)) {
      all.clear();
    }
  }

  private static boolean isBrief(Contract.Expiry expiry, List<Call> calls) {
    long kept = Long.MAX_VALUE;
    long latest = 0;
    for (Call call : calls) {
      kept = Math.min(kept, Lifetime.keptUntil(expiry, call.start()));
      latest = Math.max(latest, call.end().elapsed());
    }
    return latest < kept;
  }

  private boolean split(Contract.Expiry expiry, List<Call> calls) {
    long longest = Lifetime.longest(expiry);
    long[] starts = new long[calls.size()];
    long[] ends = new long[calls.size()];
    for (int i = 0; i < starts.length; i++) {
      starts[i] = calls.get(i).start().order();
      ends[i] = calls.get(i).end().order();
    }
    int[] byEnd = Ranks.of(ends, ends.length);
    int started = 0;
    int ended = 0;
    long clock = 0;
    // The bounds on the clock at which the time to live last began.
    long touchedFrom = 0;
    long touchedUntil = 0;
    // The calls that may have begun it last, oldest first.
    Deque<Call> touchers = new ArrayDeque<>();
    boolean written = false;
    all.add(new ArrayList<>());
    for (int index : Ranks.of(starts, starts.length)) {
      Call call = calls.get(index);
      if (call.start().clock() < clock) {
        return false;
      }
      clock = call.start().clock();
      for (; ends[byEnd[ended]] < starts[index]; ended++) {
        Call past = calls.get(byEnd[ended]);
        if (surelyRefreshes(expiry, past)) {
          touchedFrom = Math.max(touchedFrom, past.start().clock());
          dropThoseBefore(past, touchers);
        }
      }
      if (written && ended == started && clock - touchedUntil > longest) {
        all.add(new ArrayList<>());
        written = false;
      }
      if (!written) {
        touchedFrom = clock;
        dropThoseBefore(call, touchers);
      }
      if (clock - touchedFrom > longest) {
        return false;
      }
      written |= call.type().writes();
      if (call.type().writes() || expiry.refreshOn().contains(Access.READ)) {
        touchedUntil = Math.max(touchedUntil, call.end().clock());
        touchers.add(call);
      }
      Call oldest = touchers.isEmpty() ? call : touchers.element();
      exact &= call.end().elapsed() < Lifetime.keptUntil(expiry, oldest.start());
      all.get(all.size() - 1).add(call);
      started++;
    }
    return true;
  }

  private static void dropThoseBefore(Call call, Deque<Call> calls) {
    while (!calls.isEmpty() && calls.element().end().order() < call.start().order()) {
      calls.remove();
    }
  }

  private static boolean surelyRefreshes(Contract.Expiry expiry, Call call) {
    OperationType kind = call.type();
    boolean stores =
        kind == ConversationOperation.REPLACE
            || (kind == ConversationOperation.APPEND && !call.operation().messages().isEmpty());
    return call.ok()
        && (stores || kind == ConversationOperation.HISTORY)
        && expiry.refreshOn().contains(stores ? Access.WRITE : Access.READ);
  }
}
