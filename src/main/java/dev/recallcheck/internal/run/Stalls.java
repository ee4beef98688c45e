package dev.recallcheck.internal.run;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Protocol;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Trail.Answered;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * Tells a wait for a lease from a hang, when nothing happens and time cannot skip. Such a wait ends
 * the run, since it would last as long as the lease. The caller holds the dispatcher's lock.
 */
final class Stalls {
  /** How long nothing must have happened, if the layer is known to wait in that way. */
  private static final long KNOWN_MILLIS = 300;

  /** The same, if it is not known to, and the lease is there to be seen. */
  private static final long SEEN_MILLIS = 1000;

  /** The same, if the lease has gone or looks like data. */
  private static final long UNCLEAR_MILLIS = 3000;

  private static final long DAY_MILLIS = TimeUnit.DAYS.toMillis(1);
  private static final Pattern EPOCH = Pattern.compile("(?<!\\d)\\d{10}(?=(\\d{3}){0,3}(?!\\d))");

  /**
   * A call that seems to wait at a key.
   *
   * @param after for how many milliseconds nothing must have happened to believe it
   */
  private record Suspect(Flight flight, String key, SlowWaits.Wait how, long after) {
    Exchange request() {
      return flight.trail.first(key);
    }
  }

  private final Setup setup;
  private final Time time;
  private final Dispatcher dispatcher;
  private final Leases leases;
  private final SlowWaits known;

  Stalls(Setup setup, Time time, Dispatcher dispatcher, Leases leases) {
    this.setup = setup;
    this.time = time;
    this.dispatcher = dispatcher;
    this.leases = leases;
    this.known = setup.patience().slowWaits();
  }

  /**
   * Whether the run has to end for a lease. It is then made again if the gate has learned how to
   * spare it the wait, and else the lease is noted as not exercised.
   *
   * @param overdue whether the calls will otherwise count as hung
   */
  boolean endRun(boolean overdue) {
    long idle = overdue ? Long.MAX_VALUE : dispatcher.idleMillis();
    List<Flight> live = leases.live();
    if (idle < KNOWN_MILLIS || live.stream().anyMatch(this::canMove)) {
      return false;
    }
    List<Suspect> suspects = new ArrayList<>();
    live.forEach(flight -> suspects.addAll(suspects(flight)));
    suspects.removeIf(each -> idle < (isKnown(each) && each.how().wakes() ? 0 : each.after()));
    List<Suspect> waiting =
        suspects.stream().filter(each -> !hasLiveHolder(each.key(), suspects)).toList();
    for (Suspect suspect : waiting) {
      if (!isKnown(suspect)) {
        known.learn(suspect.request(), suspect.how());
        dispatcher.trip();
        return true;
      }
    }
    if (waiting.stream().anyMatch(suspect -> suspect.how().wakes())) {
      return giveUp("a call waited for a lock whose lease could not be skipped");
    }
    waiting.forEach(suspect -> known.acquit(suspect.request()));
    if (idle < SEEN_MILLIS || !dispatcher.anyFired()) {
      return false;
    }
    if (live.stream().anyMatch(this::pollsDeadline)) {
      return giveUp("a call waited for a lock that keeps its deadline as a value");
    }
    if (idle >= UNCLEAR_MILLIS && live.stream().anyMatch(this::isKeptOut)) {
      return giveUp("a call waited for a lock in a server whose leases cannot be seen");
    }
    return idle >= UNCLEAR_MILLIS
        && live.stream().anyMatch(this::sleepsAsTold)
        && giveUp("a call waited for a lock on a key that its script does not name");
  }

  private boolean isKnown(Suspect suspect) {
    return known.covers(suspect.request(), suspect.how());
  }

  private boolean giveUp(String reason) {
    setup.obstacles().note(Obstacles.Topic.LEASES, reason + ", so its scenario was ended there");
    return true;
  }

  private boolean canMove(Flight flight) {
    boolean answerDue = flight.travelling > 0 && dispatcher.blocks(flight) == Exchange.Block.NEVER;
    return !flight.spin.yields() && (answerDue || !flight.parked.stream().allMatch(leases::bars));
  }

  /** A call that has named the key, and does not wait itself, may be its holder, slow or hung. */
  private boolean hasLiveHolder(String key, List<Suspect> suspects) {
    return leases.live().stream()
        .filter(flight -> flight.trail.keys().contains(key))
        .anyMatch(flight -> suspects.stream().noneMatch(each -> each.flight().equals(flight)));
  }

  private List<Suspect> suspects(Flight flight) {
    List<Suspect> leased = new ArrayList<>();
    List<Suspect> gone = new ArrayList<>();
    if (flight.unanswered || dispatcher.blocks(flight) == Exchange.Block.FOR_EVER) {
      return leased;
    }
    boolean endless = false;
    for (String key : flight.trail.recentKeys()) {
      OptionalLong left = leases.left(key);
      if (left.isPresent()) {
        leased.addAll(atLease(flight, key, left.getAsLong()));
      } else if (leases.exists(key)) {
        endless |= !flight.trail.wasShown(key) || flight.spin.yields();
      } else {
        gone.addAll(atFreeKey(flight, key));
      }
    }
    return !leased.isEmpty() || endless ? leased : gone;
  }

  private List<Suspect> atLease(Flight flight, String key, long left) {
    Trail trail = flight.trail;
    // Without a fault, a lock that no call holds has been forgotten by the layer itself.
    if (!dispatcher.anyFired() || (flight.foundFree.contains(key) && !contended(flight, key))) {
      return List.of();
    }
    boolean told = trail.wasTold(key, left);
    boolean wakes =
        told
            || dispatcher.blocks(flight) == Exchange.Block.FOR_A_TIME
            || leases.refusals(flight, key, left) > 0;
    boolean likeData = leases.likeData(key, left);
    boolean read = trail.first(key).reads();
    if (likeData ? !wakes || read || trail.wasShown(key) : !wakes && read) {
      return List.of();
    }
    long after = !wakes ? Long.MAX_VALUE : likeData ? UNCLEAR_MILLIS : SEEN_MILLIS;
    return List.of(suspect(flight, key, likeData, wakes, after));
  }

  /** The lease may have ended, or been given back, while the call went on sleeping. */
  private List<Suspect> atFreeKey(Flight flight, String key) {
    Exchange first = flight.trail.first(key);
    boolean contended = contended(flight, key);
    if (first.reads() || first.blocks() != Exchange.Block.NEVER) {
      return List.of();
    }
    List<Answered> recent = flight.trail.recent(key);
    Exchange last = recent.get(recent.size() - 1).exchange();
    // A small number could be seconds, but is more likely a count unless another had the key.
    long least = contended ? 2 : 1000;
    boolean told =
        !last.writes() && last.numbers().stream().anyMatch(n -> n >= least && n < DAY_MILLIS);
    if ((contended || dispatcher.anyFired())
        && (told || dispatcher.blocks(flight) == Exchange.Block.FOR_A_TIME)) {
      return List.of(suspect(flight, key, false, true, UNCLEAR_MILLIS));
    }
    return dispatcher.anyFired() && last.declined()
        ? List.of(suspect(flight, key, false, false, Long.MAX_VALUE))
        : List.of();
  }

  private Suspect suspect(Flight flight, String key, boolean likeData, boolean wakes, long after) {
    int index = flight.trail.first(key).keys().indexOf(key);
    return new Suspect(
        flight, key, new SlowWaits.Wait(index, likeData, !dispatcher.anyFired(), wakes), after);
  }

  private boolean contended(Flight flight, String key) {
    return dispatcher.flights().stream()
        .anyMatch(other -> !other.equals(flight) && other.trail.keys().contains(key));
  }

  /** Whether the server last said "not now" to a request that names no key to look at. */
  private boolean isKeptOut(Flight flight) {
    Answered last = flight.trail.last();
    return setup.server().protocol() == Protocol.HTTP && last != null && last.exchange().declined();
  }

  /** Whether a script last gave it what could be a long time left, of none of the keys it named. */
  private boolean sleepsAsTold(Flight flight) {
    Answered last = flight.trail.last();
    return last != null
        && !last.exchange().reads()
        && !last.exchange().writes()
        && last.exchange().numbers().stream().anyMatch(n -> n > UNCLEAR_MILLIS && n < DAY_MILLIS)
        && last.exchange().keys().stream()
            .flatMapToLong(key -> leases.left(key).stream())
            .noneMatch(last::tells);
  }

  /** Whether what it keeps asking, or being told, names a time to come that is not its data's. */
  private boolean pollsDeadline(Flight flight) {
    long now = time.clock().millis();
    Contract.Expiry expiry = setup.contract().expiry();
    long within = expiry == null ? DAY_MILLIS : expiry.ttl().toMillis() / 2;
    return flight.trail.since(dispatcher.progress()).stream()
        .flatMap(
            each ->
                EPOCH.matcher(each.exchange().payload() + " " + each.exchange().reply()).results())
        .mapToLong(seconds -> Long.parseLong(seconds.group()) * 1000 - now)
        .anyMatch(ahead -> ahead > SEEN_MILLIS && ahead < within);
  }
}
