package dev.recallcheck.internal.run;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Traffic;
import java.util.function.Consumer;

/** The traffic of one instance. The watcher sees every request, also those outside a call. */
record Lane(Dispatcher dispatcher, Instance instance, Consumer<Exchange> watcher)
    implements Traffic {

  @Override
  public Fate admit(Exchange exchange) throws InterruptedException {
    watcher.accept(exchange);
    return dispatcher.admit(instance, exchange);
  }

  @Override
  public void replied(Exchange exchange) throws InterruptedException {
    dispatcher.replied(exchange);
  }

  @Override
  public void ended(Exchange exchange) {
    dispatcher.ended(exchange);
  }

  @Override
  public void overflowed(SetupException limit) {
    dispatcher.spoil(limit);
  }

  @Override
  public void disturbed() {
    dispatcher.trip();
  }
}
