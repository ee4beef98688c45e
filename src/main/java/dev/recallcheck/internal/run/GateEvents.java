package dev.recallcheck.internal.run;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Traffic;
import dev.recallcheck.internal.run.schedule.Decision;
import dev.recallcheck.internal.run.schedule.Event;
import dev.recallcheck.internal.scenario.Step;
import java.util.function.Consumer;

/**
 * Turns the traffic at one port into events, and decisions into what the gate does.
 *
 * @param watcher sees every request, also those outside a call
 */
record GateEvents(Runner runner, int instance, Consumer<Exchange> watcher) implements Traffic {

  @Override
  public Fate admit(Exchange exchange) throws InterruptedException {
    watcher.accept(exchange);
    Decision.Release release =
        runner.awaitRelease(exchange, new Event.RequestArrived(instance, exchange));
    if (release.fault() == null) {
      return Fate.FORWARD;
    }
    Step.Strike strike = release.sender() == null ? null : release.sender().strike();
    boolean orderly = strike != null && strike.orderly();
    return switch (release.fault()) {
      case REFUSE -> Fate.REFUSE;
      case DROP_REPLY -> orderly ? Fate.CLOSE_REPLY : Fate.DROP_REPLY;
      case DROP_REQUEST -> orderly ? Fate.CLOSE_REQUEST : Fate.DROP_REQUEST;
      default -> Fate.DROP_REQUEST;
    };
  }

  @Override
  public void replied(Exchange exchange) throws InterruptedException {
    runner.awaitRelease(exchange, new Event.ReplyArrived(exchange));
  }

  @Override
  public void ended(Exchange exchange) {
    runner.report(new Event.ExchangeEnded(exchange));
  }

  @Override
  public void overflowed(SetupException limit) {
    runner.recorder.spoil(limit);
  }
}
