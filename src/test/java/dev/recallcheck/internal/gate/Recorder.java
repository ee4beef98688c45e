package dev.recallcheck.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.SetupException;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Traffic that follows a test's rules, and writes down what it is shown. */
public final class Recorder implements Traffic {

  public interface Rule {
    Fate apply(Exchange exchange) throws InterruptedException;
  }

  public volatile Rule onAdmit = exchange -> Fate.FORWARD;
  public volatile Rule onReply = exchange -> Fate.FORWARD;

  private final ConcurrentLinkedQueue<Exchange> moves = new ConcurrentLinkedQueue<>();
  private final ConcurrentLinkedQueue<Exchange> endedMoves = new ConcurrentLinkedQueue<>();
  private final ConcurrentLinkedQueue<String> events = new ConcurrentLinkedQueue<>();
  private final Semaphore ended = new Semaphore(0);
  private final Semaphore parked = new Semaphore(0);

  @Override
  public Fate admit(Exchange exchange) throws InterruptedException {
    moves.add(exchange);
    events.add("admit " + exchange.name());
    return onAdmit.apply(exchange);
  }

  @Override
  public void replied(Exchange exchange) throws InterruptedException {
    events.add("replied " + exchange.name());
    onReply.apply(exchange);
  }

  @Override
  public void ended(Exchange exchange) {
    events.add("ended " + exchange.name());
    endedMoves.add(exchange);
    ended.release();
  }

  @Override
  public void overflowed(SetupException limit) {
    events.add("overflowed");
  }

  /** Gives this fate to the moves with this name, and forwards the others. */
  public void decide(String name, Fate fate) {
    onAdmit = exchange -> exchange.name().equals(name) ? fate : Fate.FORWARD;
  }

  /** A rule that blocks until the latch opens or the thread is interrupted. */
  public Rule parkUntil(CountDownLatch release) {
    return exchange -> {
      parked.release();
      release.await();
      return Fate.FORWARD;
    };
  }

  public void awaitParked() throws InterruptedException {
    assertThat(parked.tryAcquire(20, TimeUnit.SECONDS)).as("a move was parked").isTrue();
  }

  public void awaitEnded(int count) throws InterruptedException {
    assertThat(ended.tryAcquire(count, 20, TimeUnit.SECONDS)).as("%s moves ended", count).isTrue();
  }

  public List<Exchange> moves() {
    return List.copyOf(moves);
  }

  public List<Exchange> endedMoves() {
    return List.copyOf(endedMoves);
  }

  public List<String> requests() {
    return moves.stream().map(Exchange::request).toList();
  }

  public List<String> events() {
    return List.copyOf(events);
  }
}
