package dev.recallcheck.internal.run;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.launch.LiveServer;
import org.jspecify.annotations.Nullable;

/** What a layer's requests have shown about it, over all runs of a check. */
public final class Footprint {
  private boolean keepsToNamespace;
  private boolean wrote;
  private @Nullable LiveServer server;

  /** Notes the requests of the probe. */
  synchronized void noteProbe(Run run) {
    keepsToNamespace =
        run.requests().stream()
            .map(request -> request.exchange().values())
            .allMatch(values -> values.stream().anyMatch(value -> value.contains(run.namespace())));
  }

  /**
   * Whether the layer may connect past the gate. Nothing then cuts off an instance that goes on
   * writing after it was closed, so its keys must be apart from those of later runs.
   */
  synchronized boolean keepsToNamespace() {
    return keepsToNamespace;
  }

  synchronized void note(Exchange exchange) {
    wrote |= !exchange.reads();
  }

  /** Whether a request that may change data has come to the gate, within a call or not. */
  synchronized boolean wrote() {
    return wrote;
  }

  synchronized void forgetWrites() {
    wrote = false;
  }

  synchronized void serve(LiveServer server) {
    this.server = server;
  }

  synchronized boolean metLeftovers() {
    return server != null && server.metLeftovers();
  }
}
