package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.UserThreads;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.gate.Excerpts;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Port;
import dev.recallcheck.internal.gate.Traffic;
import dev.recallcheck.spi.ServerAction;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts a server that we start, and its wire, through what a check will ask of them. */
public record ServerTrial(ServerSpec spec, ServerAction write, Reader read) {
  /** Gives what a client sees. */
  public interface Reader {
    Optional<Object> from(URI url) throws Exception;
  }

  /** Throws a {@link SetupException} that says what is wrong, if anything is. */
  public void run() {
    if (!spec.started()) {
      throw new SetupException("the kit is for a server that RecallCheck runs");
    }
    Consumer<String> announce = System.err::println;
    try (StartedServer server = (StartedServer) Servers.start(spec, announce)) {
      server.clean();
      Optional<Object> empty = read(server.directUrl(), "at the start");
      write(server.directUrl(), "at the start");
      Optional<Object> full = read(server.directUrl(), "after the write");
      if (full.equals(empty)) {
        throw new SetupException(
            "the read gives "
                + shown(empty)
                + " before the write and after it, so it can show nothing");
      }
      survive(server, false, full);
      survive(server, true, full);
      for (boolean byteByByte : List.of(false, true)) {
        if (!spec.persistent()) {
          write(server.directUrl(), "after a restart");
        }
        server.clean();
        expect(empty, read(server.directUrl(), "after cleaning"), "the cleaner leaves data behind");
        throughGate(server, byteByByte, full);
      }
    }
  }

  private void survive(StartedServer server, boolean kill, Optional<Object> full) {
    String fault = kill ? "kill" : "restart";
    if (kill) {
      // The orderly stop has saved the first write.
      server.clean();
      server.restart();
      write(server.directUrl(), "after a restart");
      server.kill();
    } else {
      server.restart();
    }
    String after = "after a " + fault;
    Optional<Object> left =
        read(server.directUrl(), after + " (if it was not ready, say when it is with readyWhen)");
    if (spec.persistent()) {
      expect(
          full,
          left,
          "it loses data in a %s. Have it save each write before it answers, or say withoutPersistence()"
              .formatted(fault));
    }
  }

  private void throughGate(StartedServer server, boolean byteByByte, Optional<Object> full) {
    String how = byteByByte ? "through the gate, with each byte apart" : "through the gate";
    Moves moves = new Moves();
    try (Port port = Port.open(server, moves, () -> 0)) {
      port.readAtMost(byteByByte ? 1 : Integer.MAX_VALUE);
      URI url = server.url(port.number());
      try {
        write(url, how);
        List<Exchange> ofWrite = List.copyOf(moves.seen);
        expect(full, read(url, how), "the data differs " + how);
        if (ofWrite.stream().allMatch(Exchange::reads)) {
          throw new SetupException(
              "the wire took none of the write's requests for a write, but saw only " + ofWrite);
        }
        if (moves.seen.size() == ofWrite.size()) {
          throw new SetupException("the wire took all of the read's requests for handshakes");
        }
      } finally {
        // What went wrong in the wire is the cause of whatever the client has met.
        moves.requireNoProblem();
        server.requireSound();
      }
    }
  }

  private void write(URI url, String when) {
    UserThreads.guarded(
        "the write " + when,
        () -> {
          write.on(url);
          return true;
        });
  }

  private Optional<Object> read(URI url, String when) {
    return UserThreads.guarded("the read " + when, () -> read.from(url));
  }

  private static void expect(Optional<Object> wanted, Optional<Object> got, String problem) {
    if (!got.equals(wanted)) {
      throw new SetupException(
          "%s: the read gives %s, and not %s".formatted(problem, shown(got), shown(wanted)));
    }
  }

  private static String shown(Optional<Object> value) {
    return Show.cut(Show.visible(String.valueOf(value.orElse(null))), Excerpts.LINE);
  }

  /** Lets every move through. */
  private static final class Moves implements Traffic {
    final List<Exchange> seen = new CopyOnWriteArrayList<>();
    private final AtomicReference<@Nullable SetupException> problem = new AtomicReference<>();

    @Override
    public Fate admit(Exchange exchange) {
      seen.add(exchange);
      return Fate.FORWARD;
    }

    @Override
    public void replied(Exchange exchange) {}

    @Override
    public void ended(Exchange exchange) {}

    @Override
    public void overflowed(SetupException limit) {
      problem.compareAndSet(null, limit);
    }

    void requireNoProblem() {
      SetupException first = problem.get();
      if (first != null) {
        throw first;
      }
    }
  }
}
