package dev.recallcheck.internal.gate;

import dev.recallcheck.internal.Exhaustion;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Dialect.Request;
import dev.recallcheck.internal.gate.Ledger.Entry;
import dev.recallcheck.internal.gate.Relay.Trait;
import dev.recallcheck.internal.gate.Traffic.Fate;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One client connection and its way to the server. One thread reads and admits requests, another
 * reads and delivers replies. Each is woken by its own socket, so a client that waits for every
 * reply costs no hand-off between them.
 *
 * <p>A link keeps one connection to the server, unless that is a user's HTTP server. There a
 * request has one of its own, only from being let go until it is answered. A server with one worker
 * would else wait on the connection of an idle or a parked client, and serve no other.
 */
final class Link {
  static final long DRAIN_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  private static final String PAST_LIMIT = ", which is past the gate's limit";

  private final Ends ends;
  private final Upstream upstream;
  private final Dialect dialect;
  private final Traffic traffic;
  private final Meter meter;
  private final Consumer<Link> onClose;
  private final Ledger ledger = new Ledger();

  Link(
      Socket client,
      Upstream upstream,
      Dialect dialect,
      Traffic traffic,
      Meter meter,
      Consumer<Link> onClose) {
    this.ends = new Ends(client);
    this.upstream = upstream;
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
  void serve() {
    try {
      Input client = ends.fromClient();
      if (!(dialect instanceof HttpDialect http && http.isUsersServer())) {
        Input server = connect();
        Threads.run(() -> readReplies(server));
      }
      readRequests(client);
      awaitLastReplies();
    } catch (Throwable e) {
      failed(e);
    } finally {
      close();
    }
  }

  /** Notes trouble of the gate's own, which must be done before the client can meet it. */
  private void failed(Throwable thrown) {
    if (thrown instanceof FramingException e) {
      String which = e.isPastLimit() ? PAST_LIMIT : ", which the gate cannot read";
      meter.stop("the server sent " + e.getMessage() + which);
    } else if (thrown instanceof OutOfMemoryError e) {
      traffic.overflowed(Exhaustion.of(e));
    } else if (thrown instanceof SetupException e) {
      traffic.overflowed(e);
    } else if (!(thrown instanceof IOException || thrown instanceof InterruptedException)) {
      traffic.overflowed(new SetupException("RecallCheck's gate failed: " + thrown, thrown));
    }
    // Else one side has gone, or the port was severed. The other side learns it from the close.
    ledger.cut();
  }

  private Input connect() throws IOException {
    try {
      return ends.connect(upstream);
    } catch (IOException e) {
      // Only a server of our own is ever stopped by a fault.
      if (upstream.fence() != null && !ledger.isCut()) {
        meter.stop("the server no longer takes connections");
      }
      throw e;
    }
  }

  private void readRequests(Input client) throws IOException {
    try {
      while (!ledger.isCut() && client.begin()) {
        Request request = dialect.readRequest(client);
        if (request != null) {
          pass(request, client);
        }
      }
    } catch (FramingException e) {
      String problem = "the layer sent " + e.getMessage();
      if (e.isPastLimit()) {
        meter.stop(problem + PAST_LIMIT);
      } else {
        meter.report(problem);
      }
      pass(new Request(Relay.answer(dialect.complaint(problem)).with(Trait.CLOSES), null), client);
    }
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

  private void pass(Request request, Input client) throws IOException {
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

  private void admit(Move move, Relay relay, Input client) {
    boolean entered = false;
    try {
      Fate fate = fate(move);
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
    } catch (Throwable e) {
      failed(e);
    } finally {
      // Once it is in the ledger, a move is ended by the thread that handles its reply.
      if (!entered) {
        close();
        traffic.ended(move);
      }
    }
  }

  private Fate fate(Move move) throws InterruptedException {
    try {
      return traffic.admit(move);
    } finally {
      ledger.unpark();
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
      Threads.run(() -> deliver(entry, entry.relay().localReply(), null));
    } else if (dialect instanceof HttpDialect http && http.isUsersServer()) {
      Threads.run(() -> fetch(entry, http));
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
          deliver(oldest, reply, null);
        } else {
          write(server.frame());
        }
      }
      if (!ledger.isCut()) {
        ends.endInOrder();
      }
    } catch (Throwable e) {
      failed(e);
    } finally {
      abandon();
    }
  }

  private void fetch(Entry entry, HttpDialect http) {
    try {
      Input server = connect();
      try {
        ends.toServer(entry.relay().request());
      } catch (IOException ignored) {
        // A server may turn a request down before it has read all of it.
      }
      do {
        if (!server.begin()) {
          ends.endInOrder();
          throw new EOFException();
        }
      } while (!http.readReply(server, entry.relay()));
      HttpAnswer answer = http.answer();
      if (entry.drop() && entry.move() != null && !entry.move().reads()) {
        // The request may take effect at any time before its reply ends.
        answer.gather(DRAIN_NANOS);
      }
      if (answer.isWhole()) {
        ends.leaveServer();
      }
      byte[] reply = entry.relay().reply(answer.message());
      ledger.answered();
      deliver(entry, reply, answer);
    } catch (Throwable e) {
      failed(e);
      abandon();
    }
  }

  /** The server's side is gone. */
  private void abandon() {
    ledger.cut();
    var lost = ledger.abandon();
    close();
    lost.forEach(entry -> finish(entry.move()));
  }

  /** For a reply that was fetched, {@code answer} has whatever is still to come of it. */
  private void deliver(Entry entry, byte[] reply, @Nullable HttpAnswer answer) {
    Move unended = entry.move();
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
        if (answer == null || answer.isWhole()) {
          write(reply);
        } else {
          unended = null;
          stream(answer, move);
        }
      }
      boolean closes = relay.is(Trait.CLOSES) || (answer != null && answer.closes());
      if (closes && !entry.drop()) {
        ends.endInOrder();
      }
      keep = !entry.drop() && !closes;
    } catch (Throwable e) {
      failed(e);
    } finally {
      // Only the last entry may close: for any other, this thread has more answers to read first.
      if (!keep || (entry.exclusive() && ledger.isCut())) {
        close();
      }
      finish(unended);
    }
  }

  /** A stream may outlive the call that opened it, so its move ends as it begins. */
  private void stream(HttpAnswer answer, @Nullable Move move) throws IOException {
    if (move != null) {
      traffic.ended(move);
    }
    ledger.streaming();
    answer.stream(this::write, move == null ? unused -> {} : move::answer);
    ends.leaveServer();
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

  private void finish(@Nullable Move move) {
    try {
      if (move != null) {
        traffic.ended(move);
      }
    } finally {
      ledger.finished();
    }
  }
}
