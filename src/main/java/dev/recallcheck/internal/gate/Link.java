package dev.recallcheck.internal.gate;

import dev.recallcheck.internal.Exhaustion;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Dialect.Request;
import dev.recallcheck.internal.gate.Ledger.Entry;
import dev.recallcheck.internal.gate.Relay.Trait;
import dev.recallcheck.internal.gate.Traffic.Fate;
import java.io.IOException;
import java.net.Socket;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/**
 * One client connection and its connection to the server. One thread reads and admits requests,
 * another reads and delivers replies. Each is woken by its own socket, so a client that waits for
 * every reply costs no hand-off between them.
 */
final class Link {
  static final long DRAIN_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  private final Ends ends;
  private final Dialect dialect;
  private final Traffic traffic;
  private final Meter meter;
  private final Consumer<Link> onClose;
  private final Ledger ledger = new Ledger();

  Link(Socket client, Dialect dialect, Traffic traffic, Meter meter, Consumer<Link> onClose) {
    this.ends = new Ends(client);
    this.dialect = dialect;
    this.traffic = traffic;
    this.meter = meter;
    this.onClose = onClose;
  }

  /** Lets nothing more through in either direction. True for the first call. */
  boolean cut() {
    return ledger.cut();
  }

  /** Closes both sides once the server has answered what it was sent, or at the deadline. */
  void close(long deadline) {
    ledger.cut();
    ledger.awaitAnswers(deadline - System.nanoTime());
    ends.close();
    onClose.accept(this);
  }

  private void close() {
    close(System.nanoTime() + DRAIN_NANOS);
  }

  /** Serves the connection on the calling thread until it ends. */
  void serve(Upstream upstream) {
    try {
      Input client = ends.fromClient();
      Input server = ends.connect(upstream);
      Threads.run(() -> readReplies(server));
      readRequests(client);
      awaitLastReplies();
    } catch (IOException | InterruptedException ignored) {
      // One side has gone, or the port was severed. The other side learns it from the close.
    } catch (OutOfMemoryError e) {
      traffic.overflowed(Exhaustion.of(e));
    } finally {
      close();
    }
  }

  private void readRequests(Input client) throws IOException, InterruptedException {
    try {
      while (!ledger.isCut() && client.begin()) {
        Request request = dialect.readRequest(client);
        if (request != null) {
          pass(request, client);
        }
      }
    } catch (FramingException e) {
      String problem = report("the layer", e);
      pass(new Request(Relay.answer(dialect.complaint(problem)).with(Trait.CLOSES), null), client);
    }
  }

  private String report(String sender, FramingException e) {
    String problem = sender + " sent " + e.getMessage();
    meter.report(problem);
    if (e.isPastLimit()) {
      traffic.overflowed(new SetupException(problem + ", which is past the gate's limit", e));
    }
    return problem;
  }

  /** A client may stop sending and still read, but one that left must not hold a BLPOP open. */
  private void awaitLastReplies() {
    while (!ledger.awaitIdle(DRAIN_NANOS)) {
      if (ledger.oldest() != null) {
        close(System.nanoTime());
      }
    }
    if (!ledger.isCut()) {
      ends.hungUp();
    }
  }

  private void pass(Request request, Input client) throws IOException, InterruptedException {
    await(ledger::awaitTurn, client);
    Move move = request.move();
    if (move == null) {
      Entry entry = new Entry(request.relay(), null, false);
      if (enter(entry, client)) {
        send(entry);
      }
    } else if (ledger.park()) {
      admit(move, request.relay(), client);
    }
  }

  private void admit(Move move, Relay relay, Input client)
      throws IOException, InterruptedException {
    boolean entered = false;
    try {
      Fate fate;
      try {
        fate = traffic.admit(move);
      } finally {
        ledger.unpark();
      }
      if (fate == Fate.CLOSE_REQUEST || fate == Fate.CLOSE_REPLY) {
        ends.endInOrder();
      }
      if (fate == Fate.DROP_REQUEST || fate == Fate.CLOSE_REQUEST) {
        // What the client sees of earlier replies must not depend on a race with the close.
        ledger.awaitIdle(DRAIN_NANOS);
        return;
      }
      Entry entry =
          new Entry(
              fate == Fate.REFUSE && move.refusable() ? move.refusal() : relay,
              move,
              fate == Fate.DROP_REPLY || fate == Fate.CLOSE_REPLY);
      entered = enter(entry, client);
      if (entered) {
        send(entry);
      }
    } finally {
      // Once it is in the ledger, a move is ended by the thread that handles its reply.
      if (!entered) {
        close();
        traffic.ended(move);
      }
    }
  }

  private boolean enter(Entry entry, Input client) throws IOException {
    if (entry.relay().isLocal()) {
      await(ledger::awaitIdle, client);
    }
    return ledger.add(entry);
  }

  private void send(Entry entry) throws IOException {
    if (entry.relay().isLocal()) {
      // On another thread, as this one must never block on a client that is not reading yet.
      Threads.run(() -> deliver(entry, entry.relay().localReply()));
    } else {
      ends.toServer(entry.relay().request());
    }
  }

  /** Keeps reading while it waits: a client may write a whole pipeline before it reads a reply. */
  private static void await(LongPredicate ready, Input client) throws IOException {
    while (!ready.test(POLL_NANOS)) {
      client.absorb();
    }
  }

  private void readReplies(Input server) {
    try {
      while (server.begin()) {
        Entry oldest = ledger.oldest();
        boolean answers = dialect.readReply(server, oldest == null ? null : oldest.relay());
        if (answers && oldest != null) {
          byte[] reply = oldest.relay().reply(server.frame());
          ledger.answered();
          deliver(oldest, reply);
        } else {
          write(server.frame());
        }
      }
      if (!ledger.isCut()) {
        ends.endInOrder();
      }
    } catch (FramingException e) {
      report("the server", e);
    } catch (OutOfMemoryError e) {
      traffic.overflowed(Exhaustion.of(e));
    } catch (IOException ignored) {
      // The server has gone, or the link was closed. The client learns it from the close.
    } finally {
      ledger.cut();
      var lost = ledger.abandon();
      close();
      lost.forEach(this::finish);
    }
  }

  private void deliver(Entry entry, byte[] reply) {
    boolean keep = false;
    try {
      Move move = entry.move();
      if (move != null) {
        move.answer(reply);
        replied(move);
      }
      Relay relay = entry.relay();
      if (!entry.drop() && !ledger.isCut() && !relay.is(Trait.SILENT)) {
        if (!relay.is(Trait.INTERIM)) {
          meter.countReply();
        }
        write(reply);
      }
      if (relay.is(Trait.CLOSES) && !entry.drop()) {
        ends.endInOrder();
      }
      keep = !entry.drop() && !relay.is(Trait.CLOSES);
    } catch (InterruptedException ignored) {
      // The port was severed while the reply was parked.
    } finally {
      // Only the last entry may close: for any other, this thread has more answers to read first.
      if (!keep || (entry.exclusive() && ledger.isCut())) {
        close();
      }
      finish(entry);
    }
  }

  private void replied(Move move) throws InterruptedException {
    if (ledger.park()) {
      try {
        traffic.replied(move);
      } finally {
        ledger.unpark();
      }
    }
  }

  private void write(byte[] message) {
    try {
      if (!ledger.isCut()) {
        ends.toClient(message);
      }
    } catch (IOException e) {
      // The client has gone. Its request thread closes the link when the server has caught up.
      ledger.cut();
    }
  }

  private void finish(Entry entry) {
    try {
      Move move = entry.move();
      if (move != null) {
        traffic.ended(move);
      }
    } finally {
      ledger.finished();
    }
  }
}
