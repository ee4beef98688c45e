package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.internal.memories.conversation.arrays.IndexSort;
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
final class ExpirySplit {
  /** None if the conversation cannot be split so. */
  final List<List<Call>> lives = new ArrayList<>();

  /** False if some call is so near a deadline that it may also have found nothing. */
  boolean exact = true;

  ExpirySplit(Contract.@Nullable Expiry expiry, List<Call> calls) {
    if (expiry == null || nothingExpires(expiry, calls)) {
      lives.add(calls);
    } else if (!split(expiry, calls)) {
      lives.clear();
    }
  }

  static boolean nothingExpires(Contract.@Nullable Expiry expiry, List<Call> calls) {
    if (expiry == null) {
      return true;
    }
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
    long[] ends = new long[calls.size()];
    for (int i = 0; i < ends.length; i++) {
      ends[i] = calls.get(i).end().order();
    }
    int[] byEnd = IndexSort.of(ends, ends.length);
    int started = 0;
    int ended = 0;
    long clock = 0;
    // The bounds on the clock at which the time to live last began.
    long touchedFrom = 0;
    long touchedUntil = 0;
    // The calls that may have begun it last, oldest first.
    Deque<Call> refreshers = new ArrayDeque<>();
    boolean written = false;
    lives.add(new ArrayList<>());
    for (int index : IndexSort.byStart(calls)) {
      Call call = calls.get(index);
      if (call.start().clock() < clock) {
        return false;
      }
      clock = call.start().clock();
      for (; ends[byEnd[ended]] < call.start().order(); ended++) {
        Call past = calls.get(byEnd[ended]);
        if (surelyRefreshes(expiry, past)) {
          touchedFrom = Math.max(touchedFrom, past.start().clock());
          dropThoseBefore(past, refreshers);
        }
      }
      if (written && ended == started && clock - touchedUntil > longest) {
        lives.add(new ArrayList<>());
        written = false;
      }
      if (!written) {
        touchedFrom = clock;
        dropThoseBefore(call, refreshers);
      }
      if (clock - touchedFrom > longest) {
        return false;
      }
      written |= call.type().writes();
      if (call.type().writes() || expiry.refreshOn().contains(Access.READ)) {
        touchedUntil = Math.max(touchedUntil, call.end().clock());
        refreshers.add(call);
      }
      Call oldest = refreshers.isEmpty() ? call : refreshers.element();
      exact &= call.end().elapsed() < Lifetime.keptUntil(expiry, oldest.start());
      lives.get(lives.size() - 1).add(call);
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
    OperationType type = call.type();
    boolean stores =
        type == ConversationOperation.REPLACE
            || (type == ConversationOperation.APPEND && !call.operation().messages().isEmpty());
    return call.ok()
        && (stores || type == ConversationOperation.HISTORY)
        && expiry.refreshOn().contains(stores ? Access.WRITE : Access.READ);
  }
}
