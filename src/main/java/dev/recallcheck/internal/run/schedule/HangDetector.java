package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.run.schedule.LayerHabits.SlowWait;
import dev.recallcheck.internal.run.schedule.Replies.Answered;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Decides when to give up on the live calls, and tells a hang from a wait for a lease that cannot
 * be skipped. Such a wait ends the run too, since it would last as long as the lease.
 */
record HangDetector(RunState state, Leases leases) {
  /** A call that keeps sending new requests still hangs after this many hang limits. */
  private static final int LIMITS_PER_PHASE = 12;

  /** How long nothing must have happened, if the layer is known to wait in that way. */
  private static final long KNOWN_MILLIS = 300;

  /** The same, if it is not known to, and the lease is there to be seen. */
  private static final long SEEN_MILLIS = 1000;

  /** The same, if the lease has gone or looks like data. */
  private static final long UNCLEAR_MILLIS = 3000;

  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

  /**
   * A call that seems to wait at a key.
   *
   * @param after for how many milliseconds nothing must have happened to believe it
   */
  private record Suspect(Invocation call, String key, SlowWait how, long after) {
    Exchange request() {
      return call.replies.first(key);
    }
  }

  /** What the live calls are to end with; null while they are worth waiting for. */
  @Nullable Outcome outcome(long hangLimit, long phaseMillis) {
    boolean overdue = state.idle() > hangLimit || phaseMillis > LIMITS_PER_PHASE * hangLimit;
    if (waitsForLease(overdue ? Long.MAX_VALUE : state.idle())) {
      return new Outcome.Unknown("it waited for a lease");
    }
    return overdue ? new Outcome.Hung() : null;
  }

  /**
   * Whether the run has to end for a lease. It is then made again if the gate has learned how to
   * spare it the wait, and else the lease is noted as not exercised.
   */
  private boolean waitsForLease(long idle) {
    if (idle < KNOWN_MILLIS || state.live.stream().anyMatch(this::canMove)) {
      return false;
    }
    List<Suspect> suspects = new ArrayList<>();
    state.live.forEach(call -> suspects.addAll(suspects(call)));
    suspects.removeIf(each -> idle < each.after() && !(isKnown(each) && each.how().wakes()));
    List<Suspect> waiting =
        suspects.stream().filter(each -> !hasLiveHolder(each.key(), suspects)).toList();
    for (Suspect suspect : waiting) {
      if (!isKnown(suspect)) {
        state.habits.learn(suspect.request(), suspect.how());
        state.disturbed = true;
        return true;
      }
    }
    if (waiting.stream().anyMatch(suspect -> suspect.how().wakes())) {
      return leaveUntested("whose lease could not be skipped");
    }
    boolean outOfReach = idle >= SEEN_MILLIS && state.faulted && waitsOutOfReach(idle);
    // This comes after the last look at a key, which would have the suspects judged anew.
    waiting.forEach(suspect -> state.habits.acquit(suspect.request()));
    return outOfReach;
  }

  private boolean waitsOutOfReach(long idle) {
    if (state.live.stream().anyMatch(this::pollsDeadline)) {
      return leaveUntested("that keeps its deadline as a value");
    }
    if (idle < UNCLEAR_MILLIS) {
      return false;
    }
    List<Answered> latest = state.live.stream().flatMap(call -> call.replies.last()).toList();
    if (latest.stream().anyMatch(last -> last.exchange().ending() == Exchange.Ending.LOCKED)) {
      return leaveUntested("in a server whose leases cannot be seen");
    }
    return latest.stream().anyMatch(this::tellsUnseenLease)
        && leaveUntested("on a key that its script does not name");
  }

  /** Whether the gate already holds its request wherever this wait would have it held. */
  private boolean isKnown(Suspect suspect) {
    SlowWait known = state.habits.slowWait(suspect.request());
    return known != null && (known.always() || !suspect.how().always());
  }

  private boolean leaveUntested(String whichLock) {
    String reason = "a call waited for a lock " + whichLock + ", so its scenario was ended there";
    state.decide(new Decision.LeaveUntested(reason));
    return true;
  }

  private boolean canMove(Invocation call) {
    boolean answerDue = call.travelling > 0 && state.blocks(call) == Exchange.Block.NEVER;
    return !call.repeats.yields && (answerDue || !call.parked.stream().allMatch(leases::bars));
  }

  /** A call that has named the key, and does not wait itself, may be its holder, slow or hung. */
  private boolean hasLiveHolder(String key, List<Suspect> suspects) {
    return state.live.stream()
        .filter(call -> call.replies.keys().contains(key))
        .anyMatch(call -> suspects.stream().noneMatch(each -> each.call().equals(call)));
  }

  private List<Suspect> suspects(Invocation call) {
    List<Suspect> leased = new ArrayList<>();
    List<Suspect> gone = new ArrayList<>();
    if (call.unanswered || state.blocks(call) == Exchange.Block.FOR_EVER) {
      return leased;
    }
    boolean endless = false;
    for (String key : call.replies.recentKeys()) {
      OptionalLong left = state.key(key).millisLeft();
      if (left.isPresent()) {
        leased.addAll(atLease(call, key, left.getAsLong()));
      } else if (state.key(key).exists()) {
        endless |= !call.replies.wasShown(key) || call.repeats.yields;
      } else {
        gone.addAll(atFreeKey(call, key));
      }
    }
    return !leased.isEmpty() || endless ? leased : gone;
  }

  private List<Suspect> atLease(Invocation call, String key, long left) {
    Replies replies = call.replies;
    // Without a fault, a lock that no call holds has been forgotten by the layer itself.
    if (!state.faulted || (call.foundFree.contains(key) && !contended(call, key))) {
      return List.of();
    }
    boolean told = replies.wasTold(key, left);
    boolean wakes =
        told || state.blocks(call) == Exchange.Block.FOR_A_TIME || replies.refusals(key, left) > 0;
    boolean likeData = leases.likeData(key, left);
    boolean read = replies.first(key).reads();
    if (likeData ? !wakes || read || replies.wasShown(key) : !wakes && read) {
      return List.of();
    }
    long after = !wakes ? Long.MAX_VALUE : likeData ? UNCLEAR_MILLIS : SEEN_MILLIS;
    return List.of(suspect(call, key, likeData, wakes, after));
  }

  /** The lease may have ended, or been given back, while the call went on sleeping. */
  private List<Suspect> atFreeKey(Invocation call, String key) {
    Exchange first = call.replies.first(key);
    boolean contended = contended(call, key);
    if (first.reads() || first.blocks() != Exchange.Block.NEVER) {
      return List.of();
    }
    List<Answered> recent = call.replies.recent(key);
    Exchange last = recent.get(recent.size() - 1).exchange();
    // A small number could be seconds, but is more likely a count unless another had the key.
    long least = contended ? 2 : 1000;
    boolean told =
        !last.writes() && last.numbers().stream().anyMatch(n -> n >= least && n < DAY_MILLIS);
    if ((contended || state.faulted) && (told || state.blocks(call) == Exchange.Block.FOR_A_TIME)) {
      return List.of(suspect(call, key, false, true, UNCLEAR_MILLIS));
    }
    return state.faulted && last.declined()
        ? List.of(suspect(call, key, false, false, Long.MAX_VALUE))
        : List.of();
  }

  private Suspect suspect(
      Invocation call, String key, boolean likeData, boolean wakes, long after) {
    int index = call.replies.first(key).keys().indexOf(key);
    return new Suspect(call, key, new SlowWait(index, likeData, !state.faulted, wakes), after);
  }

  private boolean contended(Invocation call, String key) {
    return state.invocations.stream()
        .anyMatch(other -> !other.equals(call) && other.replies.keys().contains(key));
  }

  /** Whether a script gave what could be a long time left, of none of the keys that it named. */
  private boolean tellsUnseenLease(Answered last) {
    Exchange script = last.exchange();
    return !script.reads()
        && !script.writes()
        && script.numbers().stream().anyMatch(n -> n > UNCLEAR_MILLIS && n < DAY_MILLIS)
        && script.keys().stream()
            .noneMatch(key -> state.hasLease(key, left -> last.tells(left, state.now)));
  }

  /** Whether what it keeps asking, or being told, names a time to come that is not its data's. */
  private boolean pollsDeadline(Invocation call) {
    long now = state.layerTime();
    Contract.Expiry expiry = state.conditions.contract().expiry();
    long within = expiry == null ? DAY_MILLIS : expiry.ttl().toMillis() / 2;
    return call.replies.sinceProgress().stream()
        .flatMap(each -> each.exchange().times().stream())
        .mapToLong(seconds -> seconds * 1000 - now)
        .anyMatch(ahead -> ahead > SEEN_MILLIS && ahead < within);
  }
}
