package dev.recallcheck.internal.run;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.launch.LiveServer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What a layer's requests have shown about it, over all runs of a check. */
public final class SeenRequests {
  /**
   * Whether the layer may connect past the gate. Nothing then cuts off an instance that goes on
   * writing after it was closed, so its keys must be apart from those of later runs.
   */
  volatile boolean keepsToNamespace;

  /** Whether its server's wire has no way to refuse any of them. */
  volatile boolean neverRefused;

  /** Whether it asks the embedder or the chat model. */
  volatile boolean asksProvider;

  /** Whether it does so with a client that may time out. */
  volatile boolean mayTimeOut;

  private final Set<LiveServer> written = ConcurrentHashMap.newKeySet();

  /** Notes the requests of the probe. */
  void noteProbe(Run run) {
    keepsToNamespace =
        run.sentToServers()
            .map(Exchange::values)
            .allMatch(values -> values.stream().anyMatch(value -> value.contains(run.namespace())));
    neverRefused =
        !run.requests().isEmpty()
            && run.requests().stream().noneMatch(request -> request.exchange().refusable());
  }

  /** The same for its requests to the models, which a layer may make only once it holds much. */
  void noteProvider(Run run) {
    asksProvider = run.requests().stream().anyMatch(request -> request.exchange().toProvider());
    mayTimeOut = run.requests().stream().anyMatch(request -> request.exchange().delayable());
  }

  void note(LiveServer server, Exchange exchange) {
    if (!exchange.reads()) {
      written.add(server);
    }
  }

  /** Whether a request that may change data has come to its gate, within a call or not. */
  boolean wrote(LiveServer server) {
    return written.contains(server);
  }

  void forgetWrites() {
    written.clear();
  }
}
