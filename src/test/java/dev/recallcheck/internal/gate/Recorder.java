package dev.recallcheck.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.SetupException;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Traffic that follows a test's rules, and writes down what it is shown. */
final class Recorder implements Traffic {

  interface Rule {
    Fate apply(Exchange exchange) throws InterruptedException;
  }

  volatile Rule onAdmit = exchange -> Fate.FORWARD;
  volatile Rule onReply = exchange -> Fate.FORWARD;

  private final ConcurrentLinkedQueue<Exchange> moves = new ConcurrentLinkedQueue<>();
  private final ConcurrentLinkedQueue<Exchange> endedMoves = new ConcurrentLinkedQueue<>();
  private final ConcurrentLinkedQueue<String> events = new ConcurrentLinkedQueue<>();
  private final Semaphore ended = new Semaphore(0);
  private final Semaphore parked = new Semaphore(0);

  @Override
  public Fate admit(Exchange exchange) throws InterruptedException {
    moves.add(exchange);
    events.add("admit " + exchange.verb());
    return onAdmit.apply(exchange);
  }

  @Override
  public void replied(Exchange exchange) throws InterruptedException {
    events.add("replied " + exchange.verb());
    onReply.apply(exchange);
  }

  @Override
  public void ended(Exchange exchange) {
    events.add("ended " + exchange.verb());
    endedMoves.add(exchange);
    ended.release();
  }

  @Override
  public void overflowed(SetupException limit) {
    events.add("overflowed");
  }

  /** Gives this fate to the moves with this verb, and forwards the others. */
  void decide(String verb, Fate fate) {
    onAdmit = exchange -> exchange.verb().equals(verb) ? fate : Fate.FORWARD;
  }

  /** A rule that blocks until the latch opens or the thread is interrupted. */
  Rule parkUntil(CountDownLatch release) {
    return exchange -> {
      parked.release();
      release.await();
      return Fate.FORWARD;
    };
  }

  void awaitParked() throws InterruptedException {
    assertThat(parked.tryAcquire(20, TimeUnit.SECONDS)).as("a move was parked").isTrue();
  }

  void awaitEnded(int count) throws InterruptedException {
    assertThat(ended.tryAcquire(count, 20, TimeUnit.SECONDS)).as("%s moves ended", count).isTrue();
  }

  List<Exchange> moves() {
    return List.copyOf(moves);
  }

  List<Exchange> endedMoves() {
    return List.copyOf(endedMoves);
  }

  List<String> requests() {
    return moves.stream().map(Exchange::request).toList();
  }

  List<String> events() {
    return List.copyOf(events);
  }
}
