package dev.recallcheck.stores;

import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.launch.Servers;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** What the tests of both stores need. */
final class Fixtures {
  private static final AtomicInteger NAMESPACES = new AtomicInteger();

  /** Values that stores are known to alter or refuse. */
  static final Map<String, Object> AWKWARD_METADATA =
      Map.ofEntries(
          Map.entry("", "nul \0, half a pair \ud83d, and a space "),
          Map.entry("$x", (1L << 53) + 1),
          Map.entry("#x", 0.1 + 0.2),
          Map.entry("chroma:document", 1.0),
          Map.entry("owner", Map.of("mixed", List.of(1L, "a", true), "empty", Map.of())),
          Map.entry("nothing", Collections.singletonList(null)));

  /** The work of one of several threads. */
  interface Racer {
    void run(int thread) throws Exception;
  }

  private Fixtures() {}

  static String namespace() {
    return "example" + NAMESPACES.incrementAndGet();
  }

  static LiveServer start(ServerType type) {
    return Servers.start(ServerSpec.of(type), System.err::println);
  }

  static int port(LiveServer server) throws IOException {
    try (Socket socket = server.connect()) {
      return socket.getPort();
    }
  }

  static void race(int threads, Racer racer) throws Exception {
    List<Callable<Void>> tasks = new ArrayList<>();
    for (int i = 0; i < threads; i++) {
      int thread = i;
      tasks.add(
          () -> {
            racer.run(thread);
            return null;
          });
    }
    ExecutorService executor = Executors.newFixedThreadPool(threads);
    try {
      for (Future<Void> task : executor.invokeAll(tasks, 2, TimeUnit.MINUTES)) {
        task.get();
      }
    } finally {
      executor.shutdownNow();
    }
  }
}
