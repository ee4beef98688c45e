package dev.recallcheck.internal.run;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Traffic;
import dev.recallcheck.internal.run.schedule.Decision;
import dev.recallcheck.internal.run.schedule.Event;
import dev.recallcheck.internal.scenario.Step;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Turns the traffic at one port into events, and decisions into what the gate does.
 *
 * @param watcher sees every request as its wire made it, also those outside a call
 * @param labelled gives the request as the run knows it
 */
record GateEvents(
    Runner runner, int instance, Consumer<Exchange> watcher, UnaryOperator<Exchange> labelled)
    implements Traffic {

  @Override
  public Fate admit(Exchange sent) throws InterruptedException {
    watcher.accept(sent);
    Exchange exchange = labelled.apply(sent);
    Decision.Release release =
        runner.awaitRelease(exchange, new Event.RequestArrived(instance, exchange));
    if (release.fault() == null) {
      return Fate.FORWARD;
    }
    Step.Strike strike = release.sender() == null ? null : release.sender().strike();
    boolean orderly = strike != null && strike.orderly();
    return switch (release.fault()) {
      case REFUSE -> Fate.REFUSE;
      case SLOW -> Fate.DELAY;
      case DROP_REPLY -> orderly ? Fate.CLOSE_REPLY : Fate.DROP_REPLY;
      case DROP_REQUEST -> orderly ? Fate.CLOSE_REQUEST : Fate.DROP_REQUEST;
      default -> Fate.DROP_REQUEST;
    };
  }

  @Override
  public void replied(Exchange sent) throws InterruptedException {
    Exchange exchange = labelled.apply(sent);
    runner.awaitRelease(exchange, new Event.ReplyArrived(exchange));
  }

  @Override
  public void ended(Exchange sent) {
    runner.report(new Event.ExchangeEnded(labelled.apply(sent)));
  }

  @Override
  public void overflowed(SetupException limit) {
    runner.recorder.spoil(limit);
  }
}
