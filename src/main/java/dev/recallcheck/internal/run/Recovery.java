package dev.recallcheck.internal.run;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Decides which exceptions of one run a fault is to blame for. The contract's {@code recovery}
 * holds for all instances at once, since they may share a circuit breaker.
 */
final class Recovery {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);
  private static final long FIRST_SKIP_MILLIS = 100;

  /** What a layer that declares the clock has been seen to time its recovery by. */
  enum Timer {
    UNKNOWN,
    CLOCK,
    /** A library's circuit breaker often keeps the real time, whatever the layer around it does. */
    REAL
  }

  /** A point in time, in milliseconds: the real one, and that on the layer's clock. */
  record Stamp(long real, long clock) {}

  private final Setup setup;
  private final Time time;
  private final long allowed;
  private final AtomicReference<Timer> timer;
  private final Set<Instance> instances = new HashSet<>();
  private volatile boolean racing;
  private volatile boolean skippedInVain;
  private int strikes;
  private boolean faulted;
  private Stamp fault = new Stamp(0, 0);
  private long waited;
  private boolean skipped;

  Recovery(Setup setup, Time time) {
    this.setup = setup;
    this.time = time;
    this.allowed = setup.contract().recovery().toMillis();
    this.timer = setup.recoveryTimer();
  }

  /** Notes whether calls overlap from now on. */
  void racing(boolean now) {
    racing = now;
  }

  /** Notes that a call of this instance begins. */
  synchronized Stamp begin(Instance instance) {
    instances.add(instance);
    return now();
  }

  /** Starts the time anew: a fault has happened, or a call has only now run into one. */
  synchronized void restart() {
    faulted = true;
    fault = now();
    waited = 0;
    skipped = false;
  }

  /** Notes that a call has returned, perhaps in spite of a fault. */
  synchronized void answered() {
    if (skipped && waited > 0 && timer.compareAndSet(Timer.UNKNOWN, Timer.REAL)) {
      skippedInVain = true;
    }
    skipped = false;
    waited = 0;
    noteStrikes();
  }

  /** Whether the layer got its time twice over: on the clock, and then in real time. */
  boolean skippedInVain() {
    return skippedInVain;
  }

  /**
   * Whether a call was allowed to throw.
   *
   * @param strikesBefore the instance's strikes when the call began
   */
  boolean excuses(Instance instance, int strikesBefore, Stamp began) {
    noteStrikes();
    if (instance.metFault(strikesBefore)) {
      restart();
      return true;
    }
    return allowed == 0 ? instance.awaitReconnection() : inTime(began);
  }

  private synchronized boolean inTime(Stamp began) {
    if (followsClock() && waited >= LONGEST_WAIT.toMillis()) {
      timer.set(Timer.CLOCK);
    }
    boolean byClock = timer.get() == Timer.CLOCK;
    return faulted
        && (byClock ? began.clock() - fault.clock() : began.real() - fault.real()) <= allowed;
  }

  /**
   * Lets time pass after a call that was excused, and says whether to make it again. The steps
   * grow, so that little more passes than the layer needs and no data expires for nothing.
   */
  synchronized boolean await(String error) {
    if (allowed == 0) {
      return true;
    }
    if (racing) {
      // A wait would hold up the parked requests, and a skip would end the leases of live clients.
      return false;
    }
    long passed = now().clock() - fault.clock();
    if (followsClock() && passed <= allowed) {
      skipped = true;
      long step = Math.min(Math.max(FIRST_SKIP_MILLIS, passed), allowed + 1 - passed);
      time.skip(Duration.ofMillis(step));
    } else if (waited < LONGEST_WAIT.toMillis() || allowed <= LONGEST_WAIT.toMillis()) {
      waited += Threads.backOff(waited);
    } else {
      throw new SetupException(
          "the layer still failed %1$s after a fault (%2$s), and a recovery of %3$s would have to be waited out in real time. Let it time its recovery by the clock in its context and declare the feature clock, or test it with at most %1$s"
              .formatted(
                  Show.duration(LONGEST_WAIT),
                  Show.visible(error),
                  Show.duration(setup.contract().recovery())));
    }
    return true;
  }

  private synchronized void noteStrikes() {
    int before = strikes;
    strikes = instances.stream().mapToInt(Instance::strikes).sum();
    if (strikes > before) {
      restart();
    }
  }

  private boolean followsClock() {
    return setup.timing() == Timing.CLOCK && timer.get() != Timer.REAL;
  }

  private Stamp now() {
    long real = TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    return new Stamp(real, real + time.offset());
  }
}
