package dev.recallcheck.internal.gate;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The requests in flight on one connection, and all the state that its threads share. */
final class InFlight {

  /** A request on its way. If {@code drop}, the connection closes in place of its reply. */
  record Pending(Handling handling, @Nullable GatedExchange move, boolean drop) {

    /** A move must be alone for lock step, and the gate's own answer to keep its place. */
    boolean exclusive() {
      return move != null || handling.isLocal() || handling.is(Handling.Flag.ALONE);
    }
  }

  private final Deque<Pending> unanswered = new ArrayDeque<>();
  private int unfinished;
  private boolean exclusive;
  private boolean streaming;
  private boolean cut;
  private @Nullable Thread parked;

  /** Takes on a request; false if the connection is cut, and the request must not be sent. */
  synchronized boolean add(Pending pending) {
    if (cut) {
      return false;
    }
    if (!pending.handling().isLocal()) {
      unanswered.add(pending);
    }
    unfinished++;
    exclusive = pending.exclusive();
    return true;
  }

  synchronized @Nullable Pending oldest() {
    return unanswered.peek();
  }

  /** The server has answered the oldest request. */
  synchronized void answered() {
    unanswered.remove();
    if (cut) {
      notifyAll();
    }
  }

  /** The reply that is being delivered may never end. */
  synchronized void streaming() {
    streaming = true;
    notifyAll();
  }

  /** A reply has been delivered, or never will be. */
  synchronized void finished() {
    if (--unfinished == 0) {
      exclusive = false;
      streaming = false;
      notifyAll();
    }
  }

  /** The server's side is gone: cuts the connection, and returns what will never be answered. */
  synchronized List<Pending> abandon() {
    cut();
    List<Pending> lost = List.copyOf(unanswered);
    unanswered.clear();
    return lost;
  }

  /** Lets nothing more through, and wakes a parked thread. True for the first call. */
  synchronized boolean cut() {
    boolean first = !cut;
    cut = true;
    if (first && parked != null && !parked.equals(Thread.currentThread())) {
      parked.interrupt();
    }
    notifyAll();
    return first;
  }

  synchronized boolean isCut() {
    return cut;
  }

  /** The calling thread is about to enter {@link Traffic}; false if it must not. */
  synchronized boolean park() {
    if (!cut) {
      parked = Thread.currentThread();
    }
    return !cut;
  }

  synchronized void unpark() {
    parked = null;
    // An interrupt that came too late to end the parking must not hit whatever comes next.
    Thread.interrupted();
  }

  /** Waits until the next request may go. */
  boolean awaitTurn(long nanos) {
    return await(() -> cut || !exclusive, nanos);
  }

  /** Waits until every reply has been delivered, but for one that may never end. */
  boolean awaitIdle(long nanos) {
    return await(() -> cut || unfinished == 0 || streaming, nanos);
  }

  /** Waits until the server has answered all that it was sent. */
  boolean awaitAnswers(long nanos) {
    return await(unanswered::isEmpty, nanos);
  }

  /** Not interruptible: a thread that was told to stop must still see its connection drained. */
  private synchronized boolean await(BooleanSupplier condition, long nanos) {
    long deadline = System.nanoTime() + nanos;
    boolean interrupted = false;
    for (long left = nanos; left > 0 && !condition.getAsBoolean(); ) {
      try {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      } catch (InterruptedException e) {
        interrupted = true;
      }
      left = deadline - System.nanoTime();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return condition.getAsBoolean();
  }
}
